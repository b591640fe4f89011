"""What the bot says that it can do, which follows from what the graph holds."""

from itertools import islice

from dialog.knowledge.grammar import listed
from dialog.planning.turn import Turn
from graph.model import NEWS_KINDS, PostKind
from graph.reading.overlay import Aspect

PAGES_NAMED = 2
PAGES_READ = 12
LONGEST_TITLE = 4  # words

_OFFERED = {"news": NEWS_KINDS, "facts": (PostKind.FACT,), "jokes": (PostKind.JOKE,)}


def abilities(turn: Turn) -> str:
    """Fits after "I can": "answer your questions, tell you the news or share odd facts"."""
    titles = [f"“{title}”" for title in _page_titles(turn)]
    phrase = "questions_on" if titles else "questions"
    answering = turn.say(f"control.can.{phrase}", titles=listed(titles or [""]))
    return listed([*(turn.say(f"control.can.{each}") for each in _on_offer(turn)), answering])


def usual_suggestions(turn: Turn) -> tuple[str, ...]:
    if fixed := turn.phrases.data("control.suggestions"):
        return tuple(fixed)
    pages = [turn.say("control.suggest.page", title=title) for title in _page_titles(turn)]
    others = [turn.say(f"control.suggest.{each}") for each in _on_offer(turn)]
    return (*[*pages, *others][:2], turn.say("control.suggest.topics"))


def _on_offer(turn: Turn) -> list[str]:
    return [
        name
        for name, kinds in _OFFERED.items()
        if turn.identity.tells(kinds[0]) and any(turn.graph.front_page(kinds))
    ]


def _page_titles(turn: Turn) -> list[str]:
    """Pinned pages first, so that a curator chooses them."""
    pages = islice(turn.graph.front_page([PostKind.REFERENCE]), PAGES_READ)
    written = turn.graph.snapshot.overlay.targets(Aspect.WRITTEN)  # mostly titled with a question
    titles = (
        page.title
        for page in pages
        if page.title and (page.id not in written or turn.graph.is_pinned(page.id))
    )
    return list(islice((each for each in titles if each.count(" ") < LONGEST_TITLE), PAGES_NAMED))
