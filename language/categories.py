"""The broad subjects that posts are filed under and that people ask for."""

from functools import lru_cache

from graph.model import Topic, TopicKind
from graph.names import name_key, plain_topic

_WORDINGS = {
    "sport": "sports|athletics",
    "business": "economy|economics|finance|financial|markets|economy and jobs|banking and finance",
    "politics": "political|elections|election|government|white house|us congress|us senate",
    "technology": "tech|gadgets|computers|computing|cybersecurity",
    "science": "scientific|research",
    "space": "astronomy|outer space|space exploration",
    "health": "healthcare|health care|public health|medicine|medical",
    "environment": "climate|climate change|nature|environmental",
    "entertainment": "showbiz|celebrity|celebrities|arts|culture|arts and entertainment",
    "films": "film|movie|movies|cinema",
    "television": "tv|tv shows|tv series|shows|series",
    "music": "songs|bands",
    "books": "book|literature|novels|reading",
    "games": "gaming|video games|videogames|computer games",
    "history": "historical",
    "travel": "travelling|traveling|geography",
    "food": "cooking",
    "animals": "wildlife|pets",
    "world": "worldnews|international|foreign|global|foreign policy|middle east",
    "good news": "upliftingnews|uplifting|good|happy|positive",
}
CATEGORIES = {label: plain_topic(label, TopicKind.CATEGORY) for label in _WORDINGS}
_BY_WORDING = {
    wording: CATEGORIES[label]
    for label, others in _WORDINGS.items()
    for wording in (label, *others.split("|"))
}


@lru_cache(maxsize=1024)
def category_named(words: str) -> Topic | None:
    """The category that a section name, subreddit or spoken phrase stands for."""
    return _BY_WORDING.get(name_key(words))
