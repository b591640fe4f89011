"""The ways in: a conversation, a replayed history, or one request outside any conversation."""
