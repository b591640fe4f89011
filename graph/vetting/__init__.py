"""Deciding what may be said."""
