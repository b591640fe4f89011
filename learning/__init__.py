"""What learns from conversations: the ranker, scorer, coherence, generator and insights."""
