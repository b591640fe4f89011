"""Training the answerer: the reranker first, then the rule that weighs what it says."""
