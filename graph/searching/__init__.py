"""Full-text search of posts and their passages."""
