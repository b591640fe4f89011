"""What a reranker must read before a passage to see what it is about."""

from collections.abc import Sequence

from dialog.answering.evidence import share_of
from dialog.answering.question import Question, terms_in
from dialog.posts.attribution import full_stop
from graph.model import Sentence
from graph.searching.passages import Passage
from language.reranker import with_lead

SHORT_TITLE = 2  # words
WORTH_READING = 0.12  # of the question, in a title or heading and not in the passage


def as_news(question: Question, asked: str, passage: Passage, whole: Sequence[Sentence]) -> str:
    """After the title or heading that has most of what it lacks. `asked` may add a subject."""
    if (sentence := passage.sentence) is None:
        return passage.text
    if (before := _before(sentence, whole)) and before.text.endswith(("?", ":")):
        return f"{before.text} {sentence.text}"
    own, subject = terms_in(sentence.text), terms_in(asked) - question.terms.keys()

    def gain(lead: str) -> float:
        added = terms_in(lead) - own
        return share_of(question, added) + len(subject & added) / (len(subject) or 1)

    leads = [*reversed(sentence.section), passage.post.title or "", sentence.question or ""]
    best = max(leads, key=gain)
    return f"{full_stop(best)} {sentence.text}" if gain(best) > WORTH_READING else sentence.text


def as_page(
    question: Question, passage: Passage, whole: Sequence[Sentence], answers_title: bool
) -> str:
    """After its heading or title, and the sentence before it if it leans on that."""
    if (sentence := passage.sentence) is None:
        return passage.text
    title, before = passage.post.title or "", _before(sentence, whole)
    if answers_title:
        return f"{title.rstrip('?')}? {sentence.text}"
    if before and before.text.endswith(("?", ":")):
        return with_lead(title, f"{before.text} {sentence.text}")
    # Above a heading, a long title mostly names the whole site, which fits any question.
    is_telling = len(title.split()) <= SHORT_TITLE or share_of(question, terms_in(title))
    leads = [*[title] * bool(is_telling or not sentence.section), *sentence.section[-1:]]
    if before and not sentence.standalone:
        leads.append(before.text)
    unsaid = (each for each in dict.fromkeys(leads) if not sentence.text.startswith(each))
    return with_lead(". ".join(unsaid), sentence.text)


def _before(sentence: Sentence, whole: Sequence[Sentence]) -> Sentence | None:
    return next((each for each in whole if each.position == sentence.position - 1), None)
