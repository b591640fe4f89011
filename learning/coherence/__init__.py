"""How well a reply follows from its context: two cosines, and a learned evaluator."""
