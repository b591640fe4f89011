"""Finding the passage or statement that answers a question, in everything stored."""
