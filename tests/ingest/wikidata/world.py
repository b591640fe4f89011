from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

TURTLE = Path(__file__).with_suffix(".ttl")


def world_triples():
    return serialize(parse(path=TURTLE), format=RdfFormat.N_TRIPLES)
