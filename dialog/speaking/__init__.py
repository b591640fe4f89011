"""Putting the chosen moves into words."""
