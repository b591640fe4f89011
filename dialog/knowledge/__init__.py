"""Reading, answering and wording questions about Wikidata items."""
