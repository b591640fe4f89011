"""Stop, repeat, help and "where did you get that": obeyed at any point."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.planning import incidents
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import date_of
from dialog.saving.state import Beat
from dialog.social.abilities import abilities
from dialog.speaking.reply import Citation, Outcome, Reply
from dialog.understanding.types import Detail, Intent
from graph.model import Post

IN_MIND = 3  # replies, for which "that" may still mean the last post


class Control(Skill):
    name = "control"
    ceiling = Priority.CONTROL

    def respond(self, turn: Turn) -> Iterable[Move]:
        last = turn.last_reply
        match turn.heard.intent:
            case Intent.STOP:
                name = turn.state.memory.name
                phrase = "goodbye_gently" if turn.sombre else "goodbye_name" if name else "goodbye"
                text = turn.say(f"control.{phrase}", name=name)
                yield Move(skill=self.name, priority=Priority.CONTROL, text=text, ends=True)
            case Intent.HELP:
                can = incidents.survive("graph", lambda: abilities(turn), None)
                can = can or turn.say("control.can.questions")
                help_text = turn.say("control.help", abilities=can)
                yield Move(skill=self.name, priority=Priority.CONTROL, text=help_text)
            case intent if turn.identity.refuses(intent):
                move = self._aside(turn, turn.say("control.switched_off"))
                # Low, so that a stored answer to the same words is given instead.
                yield replace(move, priority=Priority.GUESS, outcome=Outcome.UNSUPPORTED)
            case Intent.MISHEARD:
                move = self._aside(turn, turn.say("control.misheard"))
                yield replace(move, outcome=Outcome.NOT_UNDERSTOOD)
            case Intent.WAIT:
                yield self._aside(turn, turn.say("persona.answers.pause.say"))
            case Intent.ASK_OPTIONS if last:  # unless a skill knows better
                yield replace(self._repeat(turn, last), priority=Priority.GUESS)
            case Intent.REPEAT if last:
                yield self._repeat(turn, last)
            case Intent.ASK_SOURCE if last:
                yield replace(self._cite(turn, last), priority=Priority.GUESS)
            case Intent.REACT if turn.heard.detail is Detail.DOUBT and last and last.sources:
                cited = self._cite(turn, last)
                text = f"{turn.say('control.doubted')} {cited.text}"
                yield replace(cited, priority=Priority.GUESS, text=text, prompt=last.prompt)

    def _aside(self, turn: Turn, text: str) -> Move:
        """Leaves the open question open, and the story where it was."""
        state = turn.state
        return Move(
            skill=self.name,
            priority=Priority.CONTROL,
            text=text,
            outcome=Outcome.SOCIAL,
            pending=state.pending,
            story=state.story if turn.is_in_story() else None,
            suggestions=turn.last_reply.suggestions if turn.last_reply else (),
        )

    def _repeat(self, turn: Turn, last: Reply) -> Move:
        if not _still_stands(turn, last):
            return Move(
                skill=self.name, priority=Priority.CONTROL, text=turn.say("control.withdrawn")
            )
        return replace(
            self._aside(turn, last.text.removesuffix(last.prompt)),
            prompt=last.prompt,
            sources=last.sources,
            path=last.path,
            answer=last.answer,
            options=last.options,
            safety=last.safety,
            generated=last.generated,
        )

    def _cite(self, turn: Turn, last: Reply) -> Move:
        source = next(iter(last.sources), None)
        post_id = source.post_id if source else turn.state.last_post
        post = turn.graph.post(post_id) if post_id else None
        if source and not post_id:
            text = turn.say("control.source_undated", publisher=source.publisher)
        elif post and (source or turn.state.story or turn.since(Beat.SOURCE_GIVEN) <= IN_MIND):
            publisher = (source.publisher if source else post.publisher) or turn.say("control.file")
            date = date_of(turn, post)
            phrase = "control.source" if date else "control.source_undated"
            text = turn.say(phrase, publisher=publisher, date=date)
        else:
            text = turn.say("control.withdrawn" if source else "control.no_source")
            return replace(self._aside(turn, text), outcome=Outcome.DECLINED)
        cited = last.sources or ((Citation.of(post, post.title or ""),) if post else ())
        return replace(self._aside(turn, text), sources=cited, outcome=Outcome.ANSWERED)


def _still_stands(turn: Turn, reply: Reply) -> bool:
    """False once a curator has hidden or reworded anything that the reply said."""
    if reply.topic and turn.graph.topic(reply.topic.id) is None:
        return False
    if any(turn.graph.is_blocked(end) for step in reply.path for end in (step.start, step.to)):
        return False
    for source in reply.sources:
        post = turn.graph.post(source.post_id) if source.post_id else None
        if source.post_id and not (post and _still_says(turn, post, source)):
            return False
    return True


def _still_says(turn: Turn, post: Post, source: Citation) -> bool:
    if source.kind == "comment":
        return any(comment.text == source.quote for comment in turn.graph.comments(post.id))
    if turn.graph.is_reworded_since(post.id, turn.state.edition):
        return False
    quoted = (sentence.quote in source.quote for sentence in turn.graph.sentences(post.id))
    return source.quote == post.title or any(quoted)
