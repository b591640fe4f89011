"""How posts, topics and items become rows, inside one change."""
