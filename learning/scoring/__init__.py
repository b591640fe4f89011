"""Conversation acts, segments, and scores learned from ratings."""
