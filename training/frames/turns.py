"""Making whole turns of the written examples: prompts, fillers, and several acts at once."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dialog.understanding.network import NONE
from language.wordlists import word_set
from training.frames.example import Example, Piece
from training.frames.written import Group, Pools, filled

# What may come before a request in the same turn, and is not the act to answer.
_ASIDES = word_set("greet react thanks apology praise yes no give_name statement ban_topic refuse")
_REQUESTS = word_set("""
    stop repeat help more another change_topic go_back news timeline briefing connection compare
    recommend other_reports fact joke thought talk_about follow_up question ask_opinion ask_source
    list_topics you_choose quiz ask_name ask_memory forget_me ask_bot unsupported like
""")
_OUTWEIGHED_BY_ASIDES = ("like", "change_topic")  # unless the aside is a pleasantry
_PLEASANTRIES = ("greet", "react", "thanks", "give_name")
_QUESTIONS = ("question", "follow_up", "ask_bot", "connection", "compare", "other_reports")
_EVERYDAY = (*[""] * 6, "open", "open", "offer", "offer", "offer", "told")
_PERSONAL = ("polar", "favourite", "personal", "your_name", "care", "view", "day", "confirm")
_ANY_PROMPT = (*_EVERYDAY * 3, "which", "which", *_PERSONAL)
_JOINTS = (", ", ". ", " ", " ", "! ", ", so ", ". anyway ", " - ", "... ", ", now ", " but ")
_LEAST_FOR_AN_ACT, _MOST_BOOST = 600, 4  # turns a round; or "statement" swallows the rare acts
_WITH_AN_ASIDE = 0.2
_WITH_A_FILLER = 0.15
_FACTS = word_set("job retired study home age relative pets favourite hobby")
_BETWEEN = {
    "question": (" and ", " and ", ", and ", "? ", "? and ", "? also ", " and also "),
    "fact": (" and ", " and ", ", ", ", ", ". ", ". ", ", and ", " "),
}
_AFTER_ANOTHER = {"question": 0.06, "fact": 0.25}
PAIRED_ACTS = ("question.second", "statement.second", "like.second")


class Turns:
    def __init__(self, groups: Sequence[Group], pools: Pools, dice: random.Random) -> None:
        self._groups, self._pools, self._dice = groups, pools, dice
        self._pairable = {
            kind: [group for group in groups if _pairable_as(group) == kind] for kind in _BETWEEN
        }
        self._asides: dict[str, list[tuple[Group, str]]] = {}
        for group in filter(_can_be_an_aside, groups):
            asides = self._asides.setdefault(group.intent, [])
            asides.extend((group, each) for each in group.wordings)

    def drawn(self) -> Iterator[Example]:
        """A fresh draw. Small groups are drawn more often, so that rare acts are learnt too."""
        totals = Counter[str]()
        for group in self._groups:
            totals[group.intent] += _draws(group)
        for group in self._groups:
            wordings = _weighted_wordings(group)
            self._dice.shuffle(wordings)
            boost = min(max(_LEAST_FOR_AN_ACT / totals[group.intent], 1), _MOST_BOOST)
            for count in range(round(_draws(group) * boost)):
                yield self._turn(group, wordings[count % len(wordings)])

    def prompted(self, example: Example, kinds: Sequence[str] = ()) -> Example:
        kind = self._dice.choice(kinds or (_ANY_PROMPT if _is_request(example) else _EVERYDAY))
        is_given = kind not in ("", NONE)
        prompt = filled(f"{{after_{kind}}}", self._pools, self._dice) if is_given else ""
        return replace(example, prompt=prompt)

    def _turn(self, group: Group, wording: str) -> Example:
        dice = self._dice
        example = self.prompted(
            group.example(wording, self._pools, dice), group.header.get("after", ())
        )
        if dice.random() < 0.4 and example.text[-1].isalnum():
            stop = "?" if example.intent in _QUESTIONS else dice.choice(".....!")
            example = replace(example, pieces=(*example.pieces, Piece(stop)))
        if (kind := _pairable_as(group)) and dice.random() < _AFTER_ANOTHER[kind]:
            return self._after_another(example, kind)
        if dice.random() < _WITH_AN_ASIDE and not example.also:
            return self._with_an_aside(example)
        return self._with_a_filler(example) if dice.random() < _WITH_A_FILLER else example

    def _after_another(self, second: Example, kind: str) -> Example:
        """The first clause's spans are left unmarked, as it is heard again on its own."""
        group = self._dice.choice(self._pairable[kind])
        first = group.example(self._dice.choice(group.wordings), self._pools, self._dice)
        is_whole = all(piece.is_request for piece in (*first.pieces, *second.pieces))
        if not is_whole or min(first.text.count(" "), second.text.count(" ")) < 2:
            return second
        joint = self._dice.choice(_BETWEEN[kind])
        opening = Piece(first.text.rstrip("?.!") + joint, NONE, False)
        labels = {**second.labels, "act": (f"{second.intent}.second",)}
        return replace(second, pieces=(opening, *second.pieces), labels=labels, also=None)

    def _with_a_filler(self, example: Example) -> Example:
        if example.intent == "nonsense":
            return example
        if _is_request(example) and self._dice.random() < 0.5:
            closer = Piece(" " + self._dice.choice(self._pools["closers"]), NONE, False)
            return replace(example, pieces=(*example.pieces, closer))
        opener = Piece(self._dice.choice(self._pools["openers"]) + " ", NONE, False)
        return replace(example, pieces=(opener, *example.pieces))

    def _with_an_aside(self, main: Example) -> Example:
        dice = self._dice
        is_request, labels = _is_request(main), dict(main.labels)
        if not is_request and ("act" in labels and labels.get("concern") == (NONE,)):
            return main
        is_strong = is_request and main.intent not in _OUTWEIGHED_BY_ASIDES
        intent = dice.choice(sorted(self._asides) if is_strong else _PLEASANTRIES)
        if not is_request and dice.random() < 0.6:
            intent = "statement"  # distress is often told beside ordinary talk
        if intent == "statement" and labels.get("about_user", (NONE,)) != (NONE,) and is_request:
            return main
        group, wording = dice.choice(self._asides[intent])
        aside = group.example(wording, self._pools, dice)
        if len(aside.text) > 60 or any(piece.span == "subject" for piece in aside.pieces):
            return main
        for head in ("about_user", "sentiment"):
            if labels.get(head) == (NONE,):
                labels[head] = aside.labels.get(head, ())
        said = [piece._replace(is_request=False) for piece in aside.pieces]
        pieces = (*said, Piece(dice.choice(_JOINTS), NONE, False), *main.pieces)
        if intent in ("give_name", "statement", "ban_topic") and dice.random() < 0.25:
            pieces = (*main.pieces, Piece(dice.choice(_JOINTS[:3]), NONE, False), *said)
        also = None if main.also is None else frozenset({intent})
        known = {head: right for head, right in labels.items() if right}
        return replace(main, pieces=pieces, labels=known, also=also)


def _weighted_wordings(group: Group) -> list[str]:
    """A wording with many alternatives has more to teach."""
    return [each for each in group.wordings for _ in range(1 + each.count("/") // 3)]


def _draws(group: Group) -> int:
    return round(3.3 * group.weight * float(len(_weighted_wordings(group)) ** 0.8))


def _pairable_as(group: Group) -> str | None:
    """People ask two questions in a breath, or tell two things of themselves."""
    header = group.header
    if header.keys() & {"concern", "also"}:
        return None
    if header["act"] == ("question",):
        return "question"
    is_a_fact = _FACTS.issuperset(header.get("about_user", ("",)))
    return "fact" if is_a_fact and header["act"] in (("statement",), ("like",)) else None


def _is_request(example: Example) -> bool:
    return example.intent in _REQUESTS and example.labels["act"] != ("talk_about.bare",)


def _can_be_an_aside(group: Group) -> bool:
    acts = group.header["act"]
    is_simple = len(acts) == 1 and not group.header.keys() & {"concern", "also", "spans"}
    # A bare name, or an indirect answer, is only what it is beside its own prompt.
    is_plain = "offer" in group.header.get("after", ("offer",))
    return is_simple and is_plain and group.intent in _ASIDES
