"""Questions and teasers, generated from the dependency parse."""
