"""A topic's facts. Those of the user's own things can be corrected, added and taken away."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from nicegui import ui

from api.pages.desk import Desk
from api.pages.dialogs import EditDialog
from api.pages.terms import lines_in, topic_path
from api.pages.widgets import box, button, folded, icon_button, link, panel, tag, text
from graph.curation.draft import Draft
from graph.curation.views import TopicDetail
from graph.model import OWN, Fact, Property

VALUES_SHOWN = 12


def draw(desk: Desk, detail: TopicDetail, properties: Mapping[str, Property]) -> None:
    def label(key: str) -> str:
        return properties[key].label if key in properties else key.removeprefix(OWN)

    grouped: dict[str, list[Fact]] = defaultdict(list, {key: [] for key in detail.corrected})
    for fact in detail.facts:
        if fact.words:
            grouped[fact.statement.property].append(fact)
    is_own = any(topic.sources for topic in (detail.card.topic, *detail.merged))
    if not grouped and not is_own:
        return
    add = partial(button, "Add a fact", partial(_ask, desk, detail, None, []), look="flat")
    lead = "From your content." if is_own else "From Wikidata."
    with panel("Facts", lead, add if is_own else None):
        for key in sorted(grouped, key=lambda key: label(key).casefold()):
            with box("panel-head"):
                with box("labelled grow"):
                    text(label(key), "eyebrow")
                    _values(grouped[key][:VALUES_SHOWN])
                    if others := grouped[key][VALUES_SHOWN:]:
                        with folded(f"{len(others):,} more"):
                            _values(others)
                if key in detail.corrected:
                    tag("Corrected" if grouped[key] else "Taken away", "good")
                if key.startswith(OWN):
                    edit = partial(_ask, desk, detail, key, grouped[key])
                    icon_button("o_edit", f"Edit {label(key)}", edit)


def _values(facts: list[Fact]) -> None:
    with box("values"):
        for fact in facts:
            link(fact.words, topic_path(fact.object.id)) if fact.object else text(fact.words)


def _ask(desk: Desk, detail: TopicDetail, property_id: str | None, facts: list[Fact]) -> None:
    topic, column = detail.card.topic, (property_id or "").removeprefix(OWN)

    def save(draft: Draft) -> None:
        draft.correct_fact(topic.id, name.value or "", lines_in(values.value))

    lead = "Segue says this in place of what the file says, until the file changes that value."
    question = EditDialog(desk, f"{topic.label}: {column or 'a new fact'}", lead)
    with question.body:
        name = ui.input("Name, such as year", value=column)
        name.props("" if column else "autofocus")
        name.set_visibility(not column)
        current = "\n".join(dict.fromkeys(fact.statement.value or fact.words for fact in facts))
        values = ui.textarea("Value", value=current).props(
            "autogrow autofocus" if column else "autogrow"
        )
        values.props('hint="One on each line. Leave it empty to take the fact away."')
    if property_id in detail.corrected:
        restore = partial(Draft.correct_fact, topic_id=topic.id, name=column, values=None)
        question.offer("Use the source's", restore, main=False)
    question.offer("Save", save)
