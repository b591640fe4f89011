import json
import shutil

import pytest
from typer.testing import CliRunner

from learning.generation.corpus import ReplyPair
from learning.generation.design import Design
from segue.cli import app
from tests.api.conftest import client_for
from tests.learning.generation.conftest import HOBBIES
from tests.sample import Chat, runtime_in

pytestmark = pytest.mark.usefixtures("one_thread")

REMARKS = [f"{hobby} is on again." for hobby in HOBBIES]


@pytest.fixture(scope="module")
def segue(tmp_path_factory, glove):
    folder = tmp_path_factory.mktemp("operator")
    settings = {"SEGUE_DATA_DIR": str(folder), "SEGUE_DIALOG__GLOVE_FILE": str(glove)}

    def segue(*arguments):
        line = [*map(str, arguments), "--json"]
        return json.loads(
            CliRunner().invoke(app, line, env=settings, catch_exceptions=False).stdout
        )

    return segue


@pytest.fixture(scope="module")
def trained(one_thread, segue, corpus):
    options = ["--hidden", 32, "--batch", 16, "--epochs", 12, "--filter", 0, "--coherence", 0.9]
    return segue("train", "generator", corpus, *options)


@pytest.fixture(scope="module")
def switched_on(sample_folder, tmp_path_factory, trained):
    folder = shutil.copytree(sample_folder, tmp_path_factory.mktemp("on") / "data")
    with runtime_in(folder, dialog={"generator_dir": trained["folder"]}) as runtime:
        yield runtime


def test_the_commands_filter_train_and_measure(segue, corpus, trained):
    before, after = trained["corpus"]["before"], trained["corpus"]["after"]
    assert trained["pairs"] == after["pairs"] < before["pairs"]
    assert after["coh"] > before["coh"]
    figures = segue("evaluate", "generator", corpus)
    assert figures["n"] == 70
    assert figures["score"] > 0.7 > 0.4 > figures["baseline"]


def test_it_is_off_by_default(talk):
    chat = talk()
    chat.say(*REMARKS)
    assert not any(reply.generated for reply in chat.replies)


def test_generated_replies_come_over_http_marked_and_repeatable(switched_on):
    client = client_for(switched_on)

    def converse():
        opened = client.post("/v1/conversations", json={"seed": 3}).json()
        turns = f"/v1/conversations/{opened['conversation_id']}/turns"
        return [client.post(turns, json={"text": remark}).json() for remark in REMARKS[:4]]

    replies = converse()
    generated = [reply for reply in replies if reply["generated"]]
    assert generated
    assert all(reply["skill"] == "generated" and not reply["sources"] for reply in generated)
    assert [reply["text"] for reply in converse()] == [reply["text"] for reply in replies]


@pytest.mark.parametrize(
    "said",
    [
        ["tell me some news", "rowing is on again."],
        ["who invented knitting?"],
        ["tell me a fact"],
        ["my grandmother died last night", "rowing is on again."],
        ["I lost my job"],
    ],
)
def test_it_keeps_out_of_news_facts_and_bad_news(switched_on, monkeypatch, said):
    controller = switched_on.conversations.controller
    monkeypatch.setattr(controller, "ranker", lambda _, moves: [move.generated for move in moves])
    assert Chat(switched_on.conversations).say("rowing is on again.").generated
    assert not Chat(switched_on.conversations).say(*said).generated


@pytest.mark.parametrize(
    ("taught", "is_said"),
    [
        ("That sounds restful.", True),
        ("That sounds fucking dull.", False),
        ("It began in Tuvalu.", False),
        ("It began in 1850.", False),
    ],
)
def test_swearing_names_and_numbers_are_never_said(own_sample_folder, vectors, taught, is_said):
    from learning.generation.generator import Generator, Voice
    from learning.generation.training import Course, train

    folder, pairs = (
        own_sample_folder / "g",
        [ReplyPair((remark,), taught) for remark in REMARKS] * 8,
    )
    train(pairs, vectors, folder, Design("seq2seq", 16), Course(5, batch=8), Voice())
    assert Generator.load(folder).replies([REMARKS[:1]]) == [taught]
    with runtime_in(own_sample_folder, dialog={"generator_dir": folder}) as runtime:
        runtime.conversations.controller.ranker = lambda _, moves: [m.generated for m in moves]
        assert (taught in Chat(runtime.conversations).say(REMARKS[1]).text) == is_said
