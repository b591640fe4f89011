"""Which post a document is a version of, whether it replaces it, and what its source dropped."""
