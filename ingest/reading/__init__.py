"""Reading a document into sentences, a summary, a chain and names."""
