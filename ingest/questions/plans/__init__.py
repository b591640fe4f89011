"""The kinds of question. Each chooses an answer among a clause's dependents, and plans the rest."""

from collections.abc import Callable

from ingest.questions.clauses import Clause
from ingest.questions.plans import circumstances, complements, quantities, reports, subjects
from ingest.questions.realise import QuestionForms

Plan = Callable[[Clause], QuestionForms | None]

# The most inviting first.
PLANS: tuple[Plan, ...] = (
    circumstances.why,
    quantities.how_many_subjects,
    reports.what_was_said,
    reports.went_on_to_say,
    quantities.how_much,
    quantities.how_many_objects,
    complements.what_to_do,
    complements.how_described,
    complements.what_preposition,
    circumstances.what_followed,
    complements.what_object,
    circumstances.whether,
    complements.what_it_is,
    circumstances.what_came_before,
    circumstances.what_it_led_to,
    subjects.who_was_chosen,
    subjects.by_whom,
    circumstances.when_or_where,
    reports.according_to,
    subjects.what_happened_to,
    subjects.what_they_did,
    complements.any_object,
    subjects.who_did_it,
    quantities.what_figure,
    complements.what_it_is_about,
    circumstances.what_happened_then,
)
REPORTS: tuple[Plan, ...] = (reports.what_was_said, reports.according_to)
LAST_RESORTS: tuple[Plan, ...] = (subjects.about_its_matter,)
# Those that build no suspense, for a sentence that mentions a death or an injury in passing.
SOBER: tuple[Plan, ...] = (
    circumstances.why,
    circumstances.whether,
    circumstances.when_or_where,
    complements.what_to_do,
    complements.what_preposition,
    complements.what_object,
    subjects.about_its_matter,
)
