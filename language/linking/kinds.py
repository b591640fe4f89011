"""What sort of thing a topic is, and the nouns by which people say so."""

import re
from enum import IntFlag, auto
from functools import lru_cache

from graph.model import Topic
from graph.names import name_key
from language.words import singulars


class Kind(IntFlag):
    PERSON = auto()
    CHARACTER = auto()
    FILM = auto()
    SERIES = auto()
    BOOK = auto()
    PLAY = auto()
    ALBUM = auto()
    SONG = auto()
    GAME = auto()
    BAND = auto()
    TEAM = auto()
    COMPANY = auto()
    INSTITUTION = auto()
    COUNTRY = auto()
    REGION = auto()
    CITY = auto()
    SITE = auto()
    EVENT = auto()
    CONCEPT = auto()


HUMAN = "Q5"
NO_KIND = Kind(0)
SOMEONE = Kind.PERSON | Kind.CHARACTER
SCREEN = Kind.FILM | Kind.SERIES
MUSIC = Kind.ALBUM | Kind.SONG
WORK = SCREEN | MUSIC | Kind.BOOK | Kind.PLAY | Kind.GAME
GROUP = Kind.BAND | Kind.TEAM | Kind.COMPANY | Kind.INSTITUTION
PLACE = Kind.COUNTRY | Kind.REGION | Kind.CITY | Kind.SITE

_NOUNS = {
    Kind.PERSON: "person man woman guy lady actor actress singer songwriter musician rapper writer "
    "author novelist poet playwright director filmmaker producer politician president senator "
    "governor footballer player athlete painter artist scientist physicist philosopher composer "
    "comedian explorer journalist businessman presenter guitarist drummer boxer emperor",
    Kind.CHARACTER: "character superhero supervillain villain god goddess",
    Kind.FILM: "film movie flick documentary",
    Kind.SERIES: "tv television show sitcom miniseries anime cartoon programme",
    Kind.BOOK: "book novel novella poem memoir manga comic story",
    Kind.PLAY: "musical opera tragedy ballet",
    Kind.ALBUM: "album soundtrack",
    Kind.SONG: "song single tune",
    Kind.GAME: "game videogame",
    Kind.BAND: "band group duo trio orchestra",
    Kind.TEAM: "team club",
    Kind.COMPANY: "company business firm corporation manufacturer brand airline studio label bank "
    "retailer conglomerate website newspaper magazine network publisher developer chain marque",
    Kind.INSTITUTION: "university college school organization organisation party agency institute "
    "legislature parliament department ministry court council committee union association league",
    Kind.COUNTRY: "country nation republic kingdom empire",
    Kind.REGION: "state province region county territory continent prefecture district",
    Kind.CITY: "city town village capital municipality borough commune seat",
    Kind.SITE: "river lake mountain island sea ocean desert building museum stadium park airport "
    "tower bridge palace castle cathedral",
    Kind.EVENT: "war battle tournament championship competition festival election revolution",
}
_KIND_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_VAGUE_NOUNS = {"place": PLACE, "series": Kind.SERIES, "play": Kind.PLAY, "record": MUSIC}
_TYPES = {
    Kind.PERSON: HUMAN,
    Kind.CHARACTER: "Q95074 Q15632617 Q15773317 Q15773347 Q3658341 Q1114461",
    Kind.FILM: "Q11424 Q24869 Q202866 Q29168811 Q24856 Q506240",
    Kind.SERIES: "Q5398426 Q581714 Q1259759 Q15416 Q63952888 Q117467246",
    Kind.BOOK: "Q7725634 Q47461344 Q571 Q8261 Q1667921 Q277759 Q21198342",
    Kind.PLAY: "Q25379 Q2743 Q58483083",
    Kind.ALBUM: "Q482994 Q208569",
    Kind.SONG: "Q7366 Q134556 Q105543609",
    Kind.GAME: "Q7889 Q7058673",
    Kind.BAND: "Q215380 Q5741069",
    Kind.TEAM: "Q476028 Q6979593 Q12973014 Q13393265 Q17156793 Q13027888 Q4498974",
    Kind.COMPANY: "Q4830453 Q891723 Q6881511 Q783794 Q18127 Q46970 Q1762059",
    Kind.INSTITUTION: "Q3918 Q875538 Q7278 Q484652 Q327333",
    Kind.COUNTRY: "Q6256 Q3624078 Q3024240 Q3336843",
    Kind.REGION: "Q35657 Q5107",
    Kind.CITY: "Q515 Q1549591 Q1093829 Q5119 Q3957 Q62049 Q1637706 Q486972",
    Kind.EVENT: "Q198 Q178561",
}
_BODY = re.compile(
    r"\b(?:(?:upper|lower) (?:house|chamber)|(?:service|military|maritime|warfare) branch"
    r"|(?:lobby|advocacy|militant|terrorist|rights|interest|pressure|political|armed|hate) group)$"
)
_KIND_OF_TYPE = {qid: kind for kind, qids in _TYPES.items() for qid in qids.split()}
_AFTER_HEAD = re.compile(
    r"[,;:(]| (?:of|in|by|from|for|on|at|to|with|about|that|which|who|based|set|located|directed"
    r"|written|created|developed|published|produced|starring|founded|released|known|adapted"
    r"|broadcast) "
)


def kind_named(word: str) -> Kind:
    """The kind that a noun such as "movie" or "novels" stands for."""
    for form in (word, *singulars(word)):
        if kind := _KIND_OF_NOUN.get(form) or _VAGUE_NOUNS.get(form):
            return kind
    return NO_KIND


def types_of(kind: Kind) -> list[str]:
    """The QIDs of the classes that make a topic one of this kind, the commonest first."""
    return _TYPES.get(kind, "").split()


def head_phrase(description: str) -> str:
    """A description up to its first qualification: "1984 science fiction film"."""
    return _AFTER_HEAD.split(description, maxsplit=1)[0].strip()


def title_qualifier(topic: Topic) -> str:
    """What Wikipedia puts in brackets to tell it from its namesakes: "1984 film"."""
    return (topic.wikipedia_title or "").partition(" (")[2].removesuffix(")")


@lru_cache(maxsize=16384)
def kind_of(topic: Topic) -> Kind:
    """From its types, or failing that from the noun that heads its description."""
    if HUMAN in topic.types:
        return Kind.PERSON
    kind = NO_KIND
    for qid in topic.types:
        kind |= _KIND_OF_TYPE.get(qid, NO_KIND)
    if kind or (topic.label.islower() and not topic.is_own):
        return kind or Kind.CONCEPT
    for phrase in (title_qualifier(topic), head_phrase(topic.description or "")):
        if _BODY.search(phrase):
            return Kind.INSTITUTION
        is_place_name = phrase.istitle() and " " in phrase  # "The Sun (United Kingdom)"
        if not is_place_name and (kind := kind_named(name_key(phrase).rpartition(" ")[2])):
            return kind
    return NO_KIND
