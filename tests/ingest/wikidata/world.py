"""A made-up corner of Wikidata, as RDF and as JSON."""

from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from tests.servers.wikidata import amount, claim, date, entity

TURTLE = Path(__file__).with_suffix(".ttl")
REDIRECTS = {"Q990": "Q903"}
HUMAN, FILM = [claim("Q5")], [claim("Q11424")]
_ENTITIES = [
    entity("P31", "instance of"),
    entity("P57", "director", aliases=["directed by"]),
    entity("Q5", "human"),
    entity("Q11424", "film"),
    entity(
        "Q901",
        "The Salt Road",
        60,
        description="1994 film",
        aliases=["Salt Road"],
        P31=FILM,
        P57=[claim("Q902")],
        P161=[claim("Q990")],
        P910=[claim("Q908")],
        P345=[claim("1234567")],
        P577=[claim(date("1994-00-00", 9))],
        P444=[claim("91%", "preferred", P447="Q906"), claim("7.5/10")],
        P2047=[claim(amount(5700, "Q11574"))],
        P2142=[claim(amount(5_000_000, "Q8146"))],
    ),
    entity(
        "Q902",
        "Ilse Varga",
        40,
        "mul",
        P31=HUMAN,
        P569=[claim(date("1950-01-01")), claim(date("1952-05-06"), "deprecated")],
        P570=[claim(None)],
    ),
    entity("Q903", "Tomas Rehn", P31=HUMAN, P19=[claim("Q904")]),
    entity(
        "Q904",
        "Port Ellery",
        30,
        P31=[claim("Q515")],
        P571=[claim(date("1201-00-00", 7))],
        P1082=[claim(amount(52_000), "preferred"), claim(amount(31_000))],
        P6=[
            claim("Q902", P582=date("2001-06-30")),
            claim("Q903", P582=date("1995-06-30")),
            claim("Q903", "preferred", P582=date("2999-06-30")),
        ],
    ),
    entity("Q906", "Reel Tally"),
    entity("Q907", "Nur auf Deutsch", language="de"),
]
ENTITIES = {each["id"]: each for each in _ENTITIES}


def world_triples():
    return serialize(parse(path=TURTLE), format=RdfFormat.N_TRIPLES)
