"""Edits by curators, and the views of the graph that they work from."""
