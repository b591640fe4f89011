"""Learning from conversations: the response ranker, the scorer and curators' insights."""
