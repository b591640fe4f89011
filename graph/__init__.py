"""The graph of posts and topics: its types, engines, ranking and curation."""
