"""The coherence-controlled reply generator, its corpus and its metrics."""
