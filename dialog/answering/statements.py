"""The statements, from Wikidata or the user's own tables, that might answer a question."""

from collections.abc import Iterator

from dialog.answering.kinds import AnswerKind
from dialog.answering.question import Question, terms_in
from dialog.knowledge.answers import FactualAnswer, find_by_relation, find_fact
from dialog.knowledge.fitting import still_wanted
from dialog.knowledge.telling import property_label, tell
from dialog.knowledge.values import values_of
from dialog.planning.turn import Turn
from graph.model import Post, PostKind, Sentence, Topic
from graph.searching.passages import Passage

OWN_PROPERTIES_TRIED = 2


def findings_for(turn: Turn, question: Question) -> Iterator[FactualAnswer]:
    """The surest first. One without `told` says what the graph lacks."""
    heard = turn.heard
    finding = find_fact(turn, heard.request)
    if finding:
        yield finding
    if not (finding and finding.told) and (finding := find_by_relation(turn)):
        yield finding
    owned = [t for t in (heard.topic, *(link.topic for link in heard.links)) if t and t.is_own]
    if owned and not (finding and finding.told and finding.is_exact):
        yield from _own_findings(turn, question, owned[0])


def _own_findings(turn: Turn, question: Question, topic: Topic) -> Iterator[FactualAnswer]:
    """A table's columns have any names, so those nearest in meaning are tried."""
    graph, encode = turn.graph, turn.models.encoder.encode
    rivals = _own_namesakes(turn, topic)
    routes = {fact.statement.property for fact in graph.facts(topic.id)}
    routes |= {f"~{fact.statement.property}" for fact in graph.facts_pointing_at(topic.id)}
    asked = encode(question.text.lower().replace(topic.label.lower(), "it"))
    nearest = sorted(
        routes, key=lambda route: (-asked @ encode(property_label(turn, route)), route)
    )
    sought = terms_in(turn.heard.request) - terms_in(topic.label)
    for route in nearest[:OWN_PROPERTIES_TRIED]:
        known = values_of(turn, topic, route)
        values = still_wanted(turn, known)
        # "What else" after one of its rows asks for the others.
        goes_on = route == nearest[0] and route.startswith("~") and len(values) < len(known)
        goes_on &= question.kind in (AnswerKind.OTHER, AnswerKind.WHICH)
        if goes_on and not values:
            yield FactualAnswer(subject=topic, route=route, is_spent=True)
        elif values:
            column = terms_in(property_label(turn, route))
            names_the_column = bool(column) and sought == column
            yield FactualAnswer(
                name=turn.heard.subject or topic.label,
                subject=topic,
                route=route,
                told=tell(turn, topic, route, values),
                options=(topic, *rivals) if rivals else (),
                is_exact=goes_on or names_the_column,
            )


def _own_namesakes(turn: Turn, topic: Topic) -> tuple[Topic, ...]:
    """Other rows of its name, whether that was heard as the subject or only found in the words."""
    heard = turn.heard
    if topic == heard.topic and heard.rivals:
        rivals = heard.rivals
    elif heard.settled or topic.id in turn.state.recent_topics:
        rivals = ()
    else:
        rivals = next((link.rivals for link in heard.links if link.topic == topic), ())
    return tuple(each for each in rivals if each.is_own)


def as_passage(finding: FactualAnswer) -> Passage:
    """So that the reranker weighs it as it does any other."""
    text = finding.told.text if finding.told else ""
    post = Post(id=finding.subject.id, kind=PostKind.ENCYCLOPEDIA, title=finding.subject.label)
    return Passage(post, Sentence(id=finding.route, position=0, text=text, quote=text))
