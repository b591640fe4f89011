"""Wikidata items, from its API, a SPARQL endpoint or a dump, through one conversion."""
