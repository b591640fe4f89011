"""What ingest and dialog share: models, entity linking, coreference and safety."""
