"""Wikidata items, read by the same SPARQL queries from a live endpoint or from a file."""
