"""Polling the skills for moves, and choosing among them."""
