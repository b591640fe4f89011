"""Who or what a surname, an acronym or a pronoun stands for. Each answers only when sure."""
