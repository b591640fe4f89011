"""Understanding a turn, and answering it by moving along the graph."""
