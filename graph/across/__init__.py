"""Reading across many posts and topics: which stories are one event, and what joins two topics."""
