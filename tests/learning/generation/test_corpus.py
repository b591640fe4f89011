import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.errors import InvalidRequestError
from learning.coherence.word_vectors import from_glove, tokens
from learning.generation.corpus import SAMPLE, Conversation, ReplyPair, Tally, filter_pairs
from learning.generation.design import Vocabulary
from learning.generation.metrics import diversity, quality


def test_tokenised_and_ordinary_text_give_the_same_words():
    assert tokens("I ' m sure it does n't .") == tokens("I’m sure it doesn't.")


def test_coherence_is_the_cosine_of_the_content_words(vectors):
    assert vectors.coherence(["I am into rowing."], "Why rowing?") == pytest.approx(1)
    assert vectors.coherence(["I am into rowing."], "I am into baking.") < 0.5
    assert vectors.coherence(["rowing"], "Is that so?") == vectors.coherence([], "rowing") == 0


@given(st.lists(st.text(), max_size=3), st.text())
def test_any_text_has_a_coherence(vectors, context, reply):
    assert abs(vectors.coherence([*context, "rowing"], f"{reply} baking")) <= 1.0001


@pytest.mark.parametrize("text", ["", "cat\n", "cat 1 2\ndog 1\n", "cat 1 x\n", "cat 1 nan\n"])
def test_a_bad_glove_file_is_refused_by_name(tmp_path, text):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(InvalidRequestError, match=r"bad\.txt"):
        from_glove(tmp_path / "bad.txt")


def test_a_conversation_gives_each_reply_with_its_context_and_speakers():
    row = Conversation(context=["a", "b", "c"], turns=["d", " ", "e"], speakers=["Jo", "Al"])
    assert list(row.pairs()) == [
        ReplyPair(("a", "b", "c"), "d", "Jo", "Al"),
        ReplyPair(("c", "d", " "), "e", "Jo", "Al"),
    ]


def test_the_filter_keeps_what_lies_above_mean_plus_two_deviations(vectors):
    stream = [ReplyPair(("rowing",), "Is that so?")] * 18 + [
        ReplyPair(("rowing",), "Why rowing?")
    ] * 2
    kept = []
    bar, figures = filter_pairs(lambda: iter(stream), vectors, kept.append)
    assert bar == pytest.approx(0.1 + 2 * 0.3)
    assert kept == stream[-2:]
    assert (figures["before"]["pairs"], figures["after"]["pairs"]) == (20, 2)
    with pytest.raises(InvalidRequestError, match="fewer deviations"):
        filter_pairs(lambda: iter(stream), vectors, kept.append, deviations=5)


def test_a_tally_is_exact_in_bounded_memory():
    tally, values = Tally(), [number % 7 / 7 for number in range(3 * SAMPLE)]
    for number, value in enumerate(values):
        tally.add(str(number), value)
    assert tally.deviation == pytest.approx(statistics.pstdev(values))
    assert len(tally.sample) == SAMPLE
    assert statistics.fmean(map(int, tally.sample)) == pytest.approx(1.5 * SAMPLE, rel=0.05)


def test_diversity_and_bleu(vectors):
    assert diversity(["a b", "a b", "a c", "d e"]) == {"d1": 62.5, "d2": 75, "d_sent": 75}
    pytest.importorskip("sacrebleu")
    reply = ["I am into rowing too."]
    assert quality([["rowing"]], reply, reply, vectors)["bleu"] == pytest.approx(100)


def test_a_reply_gets_its_capitals_and_stops_back():
    text = "Yes, I like Oslo. Do you?"
    vocabulary = Vocabulary.of([ReplyPair((f"so {text}",), text)], 100)
    assert vocabulary.text(vocabulary.numbers(text.lower())) == text
