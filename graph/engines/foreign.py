"""Telling Segue's nodes in a Neo4j database from those of another application."""

from graph.engines import Session, fill
from graph.model import PostKind
from graph.storing import schema

# A column that every node of Segue's has, and that another application's is unlikely to.
_MARKS = {
    schema.META: "identity",
    schema.POST: "revision",
    schema.SENTENCE: "standalone",
    schema.QUESTION: "text",
    schema.COMMENT: "own",
    schema.TOPIC: "kind",
    schema.RECORD: "statements",
    schema.PROPERTY: "aliases",
    schema.OVERRIDE: "aspect",
    schema.EDIT: "changes",
    schema.SHELF: "reading",
}


def foreign_labels(graph: Session, looking_at: int) -> list[str]:
    """Those of Segue's labels that something else uses, going by so many nodes of each."""
    counts = (fill("neo4j.label_in_use", table) for table in schema.NODE_TABLES)
    used = [label for (label,) in graph.execute(" UNION ALL ".join(counts), {})]
    # Second, since a replica that is starting too writes this node before any other.
    if not any(meta.get("identity") for (meta,) in graph.run("reading.meta")):
        ours = {table.name for table in schema.NODE_TABLES}
        constrained = graph.run("neo4j.foreign_constraints")
        return sorted({*used, *(label for (labels,) in constrained for label in labels)} & ours)
    strangers = (
        fill("neo4j.strangers", table, mark=_MARKS.get(table, "id")) for table in schema.NODE_TABLES
    )
    parameters = {"limit": looking_at, "pages": list(map(str, PostKind))}
    return sorted(label for (label,) in graph.execute(" UNION ALL ".join(strangers), parameters))
