"""Sources become documents, documents become posts, posts go into the graph."""
