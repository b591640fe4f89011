"""Questions put to a whole archive: how many are answered rightly, and how fast."""
