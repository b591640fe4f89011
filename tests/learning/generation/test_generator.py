import shutil
from dataclasses import replace
from statistics import fmean

import pytest

torch = pytest.importorskip("torch")

from graph.errors import ConflictError, InvalidRequestError  # noqa: E402
from learning.generation import losses  # noqa: E402
from learning.generation.corpus import ReplyPair  # noqa: E402
from learning.generation.design import Design  # noqa: E402
from learning.generation.generator import MODEL_FILE, Generator, Voice  # noqa: E402
from learning.generation.network import batch_of  # noqa: E402
from learning.generation.training import Course, train  # noqa: E402
from tests.learning.generation.conftest import HOBBIES  # noqa: E402

pytestmark = pytest.mark.usefixtures("one_thread")

CONTEXTS = [[f"{hobby} is on again."] for hobby in HOBBIES]
TINY, PLAIN = Design(hidden=32), Design("seq2seq", hidden=32)
COURSE = Course(epochs=8, batch=16)


def coherence(generator, vectors, voice):
    return fmean(map(vectors.coherence, CONTEXTS * 8, generator.replies(CONTEXTS * 8, 0, voice)))


@pytest.mark.parametrize("design", [TINY, Design("cgate", 32, hierarchical=True)])
def test_it_learns_and_raising_c_raises_coherence(tmp_path, pairs, vectors, design):
    seen = []
    train(pairs, vectors, tmp_path, design, COURSE, Voice(), seen.append)
    first = next(each for each in seen if each.epoch == 1)
    assert seen[-1].perplexity < 0.75 * first.perplexity
    generator = Generator.load(tmp_path)
    assert coherence(generator, vectors, Voice(coherence=0)) < 0.3
    assert coherence(generator, vectors, Voice(coherence=0.9)) > 0.7

    network = generator.network
    batch = batch_of(pairs[:16], generator.vocabulary, network).rows(slice(None))
    for loss in losses.control_losses(network, batch):
        assert torch.autograd.grad(loss, network.word_bias, retain_graph=True)[0].any()


def test_mmi_and_the_reward_each_replace_a_generic_reply(tmp_path, vectors):
    pairs = [
        ReplyPair(tuple(context), reply)
        for _ in range(12)
        for context, hobby in zip(CONTEXTS, HOBBIES, strict=True)
        for reply in ["Is that so?"] * 2 + [f"{hobby}?"]
    ]
    train(pairs, vectors, tmp_path, PLAIN, COURSE, Voice())
    generator = Generator.load(tmp_path)
    assert coherence(generator, vectors, Voice()) < 0.3
    assert coherence(generator, vectors, Voice(mmi=0.8)) > 0.6
    train(pairs, vectors, tmp_path, PLAIN, replace(COURSE, reward_steps=30), Voice())
    assert coherence(Generator.load(tmp_path), vectors, Voice()) > 0.6


def test_each_persona_keeps_to_its_own_answer(tmp_path, vectors):
    answers = {"Jo": "I am into rowing.", "Al": "I am into baking."}
    pairs = [ReplyPair(("Well?",), text, name, "Bo") for name, text in answers.items()] * 80
    design = replace(PLAIN, personas=True)
    train(pairs, vectors, tmp_path, design, COURSE, Voice(persona="Al"))
    generator = Generator.load(tmp_path)
    assert generator.replies([["Well?"]]) == [answers["Al"]]
    assert generator.replies([["Well?"]], voice=Voice(persona="Jo")) == [answers["Jo"]]
    with pytest.raises(InvalidRequestError, match="Try: Jo, Al"):
        train(pairs, vectors, tmp_path, design, COURSE, Voice(persona="Cy"))


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, pairs, vectors):
    course, whole, broken = Course(epochs=2, batch=64), tmp_path / "whole", tmp_path / "broken"
    train(pairs, vectors, whole, TINY, course, Voice())
    assert train(pairs, vectors, broken, TINY, replace(course, minutes=0), Voice()).step == 1
    seen = []
    train(pairs, vectors, broken, TINY, course, Voice(), seen.append)
    assert seen[0].step == 2
    ends = (Generator.load(folder).network.state_dict() for folder in (whole, broken))
    torch.testing.assert_close(*ends)


def test_a_trained_model_is_not_overwritten_by_a_different_run(tmp_path, pairs, vectors):
    course, first, bare = Course(minutes=0), tmp_path / "first", tmp_path / "bare"
    train(pairs, vectors, first, TINY, course, Voice())
    with pytest.raises(ConflictError, match="differs in: variant"):
        train(pairs, vectors, first, PLAIN, course, Voice())
    with pytest.raises(ConflictError, match="corpus"):
        train(pairs[1:], vectors, first, TINY, course, Voice())
    bare.mkdir()
    shutil.copy(first / MODEL_FILE, bare)
    with pytest.raises(ConflictError, match="holds a generator already"):
        train(pairs, vectors, bare, TINY, course, Voice())


@pytest.mark.parametrize("content", [None, b"", b"not a model", {"weights": 1}])
def test_a_missing_or_foreign_model_is_refused(tmp_path, content):
    if isinstance(content, dict):
        torch.save(content, tmp_path / MODEL_FILE)
    elif content is not None:
        (tmp_path / MODEL_FILE).write_bytes(content)
    with pytest.raises(InvalidRequestError, match=r"no trained generator|damaged"):
        Generator.load(tmp_path)
