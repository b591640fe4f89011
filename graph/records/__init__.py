"""The SQL database beside the graph: conversations, user memory and job runs."""
