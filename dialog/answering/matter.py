"""Whether a passage is about what was asked, and does not merely sound like the question."""

from collections.abc import Sequence

from dialog.answering.question import Question, telling_words, terms_in, terms_in_post
from dialog.knowledge.referents import PRONOUNS, people_referred_to
from dialog.planning.turn import Turn
from graph.model import PostKind, Topic
from graph.searching.fields import plain_words, stem
from graph.searching.passages import Passage, passage_at
from language.encoder import SentenceEncoder
from language.linking.kinds import SOMEONE, kind_of

# Cosines. Words that are merely of a sort, as "lockers" and "toilets" are, reach about 0.45.
SAME_MATTER = 0.5
NEAR_WORD = 0.55
OPENING_WORDS = 3
TELLING = 1.0  # in `Question.terms`

_IN_ANY_OPENING = frozenset({"i", "we", "you"})


def only_opens_alike(question: Question, asked: str, answer: str, encoder: SentenceEncoder) -> bool:
    """Without their opening, "can I bring my bike" is far from an FAQ's "Can I bring my dog?"."""
    first, second = (plain_words(text).split()[:OPENING_WORDS] for text in (question.text, asked))
    opening = set(first) & set(second)
    if not question.is_yes_no or opening <= _IN_ANY_OPENING:
        return False
    own = [word for word in telling_words(question.text) if word not in opening]
    theirs = [word for word in telling_words(asked) if word not in opening]
    if not (own and theirs):
        return False
    if _has_word(f"{asked} {answer}", _key_word(question, own), encoder):
        return False
    matter = encoder.encode(" ".join(own))
    return bool((encoder.encode_all([" ".join(theirs), answer]) @ matter < SAME_MATTER).all())


def has_key_word(turn: Turn, question: Question, passage: Passage) -> bool:
    """The question's most telling word or its like, in the passage or in what it is read under."""
    key = _key_word(question, telling_words(question.text))
    if question.terms.get(stem(key), 0) < TELLING:
        return True
    post, sentence = passage.post, passage.sentence
    texts = [passage.text, *(sentence.section if sentence else ())]
    if post.kind is not PostKind.REFERENCE:  # a story has one subject, and a page has many
        if stem(key) in terms_in_post(turn.graph.sentences(post.id)):
            return True
        texts.append(post.title or "")
    elif sentence and not sentence.standalone:
        before = passage_at(turn.graph, post.id, sentence.position - 1)
        texts.append(before.text if before else "")
    return _has_word(" ".join(texts), key, turn.models.encoder)


def people_asked_about(turn: Turn) -> list[Topic]:
    """Those who are named, or else those that "he" or "she" can mean."""
    heard = turn.heard
    named = [link.topic for link in heard.links if kind_of(link.topic) & SOMEONE]
    return named or (people_referred_to(turn) if heard.subject in PRONOUNS else [])


def is_about(turn: Turn, passage: Passage, people: Sequence[Topic]) -> bool:
    """Whether its post has any of them, as a topic or by name."""
    post = passage.post
    words = terms_in(post.title or "") | terms_in_post(turn.graph.sentences(post.id))
    topics = {topic.id for topic in turn.graph.topics_of(post.id)}
    return any(each.id in topics or terms_in(each.label) & words for each in people)


def _key_word(question: Question, words: Sequence[str]) -> str:
    return max(words, key=lambda word: question.terms.get(stem(word), 0), default="")


def _has_word(text: str, word: str, encoder: SentenceEncoder) -> bool:
    if stem(word) in terms_in(text):
        return True
    return bool((encoder.encode_all(telling_words(text)) @ encoder.encode(word) >= NEAR_WORD).any())
