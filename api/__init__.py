"""The REST routes and the curators' pages."""
