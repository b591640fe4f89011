"""Choosing the better of several fair replies."""
