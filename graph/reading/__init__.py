"""The graph as conversations see it: what is stored, with the curators' edits laid over it."""
