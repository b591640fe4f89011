"""What the logs tell a curator."""
