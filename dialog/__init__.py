"""Understanding a turn, and answering it by moving along the graph.

A turn comes in through `entry`, and `controller` takes it through `understanding`, `planning`
(which polls the `skills`), `speaking` and `saving`. The skills draw on `answering`, `knowledge`,
`posts`, `across` and `social`, and take their words from `phrases`.
"""
