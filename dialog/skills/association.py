"""Where nothing answers the user's words, a fact or thought on the same thing."""

import re
from collections.abc import Iterable
from itertools import islice

from dialog.attribution import publisher_of
from dialog.finding import is_political, is_short_and_light, is_welcome, whole_text
from dialog.move import Move, Priority
from dialog.reply import Citation, Step
from dialog.skill import Skill
from dialog.social.asking import LISTENING
from dialog.social.listening import CLEAR_FEELING, tone_of
from dialog.state import Ask
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Post, PostKind
from language.linking.words import Usage, content_words, singulars, usage, zipf

NEAR_ENOUGH = 0.38

_OCCASIONS = {
    Intent.STATEMENT: "remark",
    Intent.LIKE: "remark",
    Intent.QUESTION: "question",
    Intent.ASK_BOT: "asked_of_bot",
    Intent.ASK_OPINION: "asked_of_bot",
}
_KINDS = (PostKind.FACT, PostKind.THOUGHT)
_ABOUT_THE_BOT_ALONE = re.compile(
    r"(?:can|could|will|would|why|are(?! you (?:into|inter|a fan)))\b"
)
_EVERYDAY = 5.0  # zipf; commoner nouns, such as "time" and "thing", are no subject
_NOUNS_SEARCHED = 2
_POSTS_READ = 8  # for each noun
_POSTS_ENCODED = 2  # each costs as much as a whole turn


class Association(Skill):
    name = "association"
    ceiling = Priority.ADMIT  # polled last, and only if the best so far is a stock reply

    def respond(self, turn: Turn) -> Iterable[Move]:
        occasion = _OCCASIONS.get(turn.heard.intent)
        if occasion is None or not _is_a_good_moment(turn):
            return
        if occasion == "asked_of_bot" and _ABOUT_THE_BOT_ALONE.match(turn.heard.request):
            return
        kinds = _KINDS[:1] if turn.heard.intent is Intent.QUESTION else _KINDS
        if post := _near_post(turn, kinds):
            yield self._tell(turn, post, occasion)

    def _tell(self, turn: Turn, post: Post, occasion: str) -> Move:
        publisher = publisher_of(turn, post)
        opening = turn.say(
            f"association.{occasion}",
            kind=turn.say(f"trivia.{post.kind}.name"),
            credit=turn.say("trivia.credit", publisher=publisher) if publisher else "",
        )
        quote = " ".join(sentence.quote for sentence in turn.graph.sentences(post.id))
        return Move(
            skill=self.name,
            priority=Priority.GUESS,
            text=f"{opening} {whole_text(turn, post)}",
            sources=(Citation.of(post, quote),),
            path=(Step(start="search", edge="matches", to=post.id),),
            drops_topic=True,
            heard=(post.story,),
        )


def _is_a_good_moment(turn: Turn) -> bool:
    """Not twice running, and not in place of sympathy, a story, an awaited answer or a name."""
    heard, state = turn.heard, turn.state
    is_awaited = (asked := turn.awaiting(Ask.ABOUT_USER)) and asked.entry != LISTENING.entry
    is_busy = turn.is_in_story(within=2) or (is_awaited and _OCCASIONS[heard.intent] == "remark")
    is_named = heard.topic is not None and not heard.topic.label.islower()
    is_low = turn.sombre or heard.sentiment <= -CLEAR_FEELING or tone_of(turn) < 0
    return not (
        is_busy or is_named or is_low or heard.offensive or state.last_skill == Association.name
    )


def _near_post(turn: Turn, kinds: tuple[PostKind, ...]) -> Post | None:
    """Search finds the posts that share a noun, and their vectors say if they share its sense."""
    request, encode = turn.heard.request, turn.models.encoder.encode
    words = set(content_words(request))
    found = (
        post for noun in _nouns(words) for post in turn.graph.search_posts(noun, kinds, _POSTS_READ)
    )
    texts = {post: whole_text(turn, post) for post in found if not post.grave}
    by_overlap = sorted(
        texts, key=lambda post: -len(words.intersection(content_words(texts[post])))
    )
    fitting = (post for post in by_overlap if _can_be_volunteered(turn, post, texts[post]))
    tried = islice(fitting, _POSTS_ENCODED)
    return next((p for p in tried if encode(texts[p]) @ encode(request) >= NEAR_ENOUGH), None)


def _nouns(words: set[str]) -> list[str]:
    """The rarest, which say most about the subject."""
    nouns = [
        word
        for word in words
        if zipf(word) < _EVERYDAY and any(usage(w) & Usage.NOUN for w in (word, *singulars(word)))
    ]
    return sorted(nouns, key=lambda noun: (zipf(noun), noun))[:_NOUNS_SEARCHED]


def _can_be_volunteered(turn: Turn, post: Post, text: str) -> bool:
    return is_short_and_light(text) and is_welcome(turn, post) and not is_political(turn, post)
