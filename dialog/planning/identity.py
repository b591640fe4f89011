"""Who the bot says that it is, and which of its skills the operator has turned off."""

from dataclasses import dataclass
from typing import NamedTuple

from dialog.understanding.types import Intent
from graph.errors import SegueError
from graph.model import NEWS_KINDS, PostKind


class Switch(NamedTuple):
    asked_for_by: Intent | None = None
    tells: tuple[PostKind, ...] = ()


# The skills that can be turned off, by name.
SWITCHES = {
    "news": Switch(Intent.NEWS, NEWS_KINDS),
    "timeline": Switch(Intent.TIMELINE),
    "briefing": Switch(Intent.BRIEFING),
    "other_reports": Switch(Intent.OTHER_REPORTS),
    "connection": Switch(Intent.CONNECTION),
    "comparison": Switch(Intent.COMPARE),
    "recommendation": Switch(Intent.RECOMMEND),
    "fun_facts": Switch(Intent.FACT, (PostKind.FACT,)),
    "thoughts": Switch(Intent.THOUGHT, (PostKind.THOUGHT,)),
    "jokes": Switch(Intent.JOKE, (PostKind.JOKE,)),
    "quiz": Switch(Intent.QUIZ),
    "opinions": Switch(),
    "drivers": Switch(),
}


@dataclass(frozen=True, slots=True)
class Identity:
    name: str = "Segue"
    about: str = ""  # whose it is, as a whole sentence
    skills_off: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if unknown := self.skills_off - SWITCHES.keys():
            raise SegueError(
                f"dialog.skills_off has {min(unknown)}, but can have only {', '.join(SWITCHES)}."
            )

    @property
    def whose(self) -> str:
        """For a phrase's {whose}: a space and the sentence, or nothing."""
        about = self.about.strip()
        return f" {about}{'.' * about[-1].isalnum()}" if about else ""

    def tells(self, kind: PostKind) -> bool:
        return not any(kind in SWITCHES[name].tells for name in self.skills_off)

    def refuses(self, intent: Intent) -> bool:
        return any(SWITCHES[name].asked_for_by is intent for name in self.skills_off)
