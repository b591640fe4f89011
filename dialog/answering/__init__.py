"""Answers to questions about a story, from its own sentences."""
