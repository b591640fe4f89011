"""The tables, and how posts, topics and items become their rows, inside one change."""
