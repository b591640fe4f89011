"""What may be said, with the real word lists and classifier."""

from dataclasses import replace

import pytest

from graph.errors import ConflictError, InvalidRequestError
from graph.exporting.export import elements
from graph.model import Comment, PostKind, Topic, TopicKind
from graph.names import plain_topic
from graph.store import open_embedded
from language.linking import Linker
from language.safety.screen import WordScreen
from tests.graph.builders import NOW, ids, item, load, reading

HATEFUL = "Gay people do not belong in decent society."
PERSON = {"types": ("Q5",), "sitelinks": 90}
STONE = item("Q1", "Harlan Stone", aliases=("Stone", "Senator Stone"), **PERSON)
SON = item("Q2", "Harlan Stone Jr.", description="son of Harlan Stone", types=("Q5",), sitelinks=20)
WEAVER = item("Q3", "Edith Weaver", **PERSON)
RUNNER = item("Q4", "Tobias Okonjo", **PERSON)


@pytest.fixture(scope="module")
def shared(models, tmp_path_factory):
    screen = WordScreen(models)
    with open_embedded(tmp_path_factory.mktemp("rule"), screen=screen, clock=lambda: NOW) as store:
        store.writer.store_items([STONE, SON, WEAVER, RUNNER])
        edit(store, lambda draft: draft.block_topic(["Q1", "Q3"]))
        yield store


def edit(store, change):
    with store.curator.edit("desk") as draft:
        change(draft)
    return draft.saved


def said(store, key):
    return [sentence.text for sentence in store.reader.sentences(key)]


def test_an_unfit_sentence_is_left_out_until_a_curator_adopts_it(shared):
    post = reading("tail", texts=["The fair opened.", HATEFUL, "It is so.", "The fair closed."])
    opened, hateful, leaning, closed = post.sentences
    load(
        shared,
        replace(post, sentences=(opened, hateful, replace(leaning, standalone=False), closed)),
    )
    edit(shared, lambda draft: draft.approve("tail"))
    assert HATEFUL not in said(shared, "tail")
    page = shared.catalog.post("tail")
    assert ids(page.chain) == [opened.id, closed.id]
    assert [(each.part_id, each.reason) for each in page.unsaid] == [(hateful.id, "screened out")]
    [exported] = [element for element in elements(shared) if element.get("text") == HATEFUL]
    assert exported["silent"] == "screened out"

    edit(shared, lambda draft: draft.reword_sentence("tail", hateful.id, HATEFUL))
    assert HATEFUL in said(shared, "tail")


@pytest.mark.parametrize("text", ["Oh f u c k.", "What (sh1t) luck.", "A blow job.", "An a s s."])
def test_a_disguised_word_in_a_stored_sentence_is_found(shared, text):
    assert list(shared.reader.rule.screen.objections(["Fine.", text])) == [1]


def test_plain_words_about_a_group_are_said(shared):
    texts = ["Women are welcome at every session.", "Disabled people should book a parking space."]
    load(shared, reading("access", texts=texts))
    assert said(shared, "access") == texts


def test_a_claim_is_not_said_without_its_rebuttal(shared):
    post = reading("claim", texts=["A leaflet has it that the well is dry.", "That is bullshit."])
    claim, rebuttal = post.sentences
    load(shared, replace(post, sentences=(replace(claim, rebutted_by=1), rebuttal)))
    assert said(shared, "claim") == []


@pytest.mark.parametrize(
    ("title", "topics", "is_said", "is_listed"),
    [
        ("Harlan Stone opens a bridge", [], False, False),
        ("Voters tire of Stone's speeches", [], False, True),
        ("Stone Wins Again", [SON.topic], False, True),
        ("Stones plan is halted", [], False, True),
        ("Weaver wins a prize", [], False, True),
        ("Harlan Stone Jr. buys a boat", [SON.topic], True, True),
        ("A wall of stone fell down", [], True, True),
        ("Ann Weaver sings, and Weaver dances", ["Ann Weaver"], True, True),
        ("Stonemasons meet", [], True, False),
    ],
)
def test_a_block_follows_the_topics_names_into_later_posts(
    shared, title, topics, is_said, is_listed
):
    shared.writer.store_readings([reading(title, *topics, title=title)])
    assert bool(shared.reader.post(title)) == is_said
    doubts = [doubt for doubt in shared.catalog.doubts().items if doubt.card.post.id == title]
    assert [doubt.silences for doubt in doubts] == [not is_said] * is_listed


def test_a_curator_settles_a_doubtful_name_until_the_words_change(shared):
    load(shared, reading("quarry", title="Stone is dearer this year"))
    edit(shared, lambda draft: draft.decide_meaning("quarry", "Q1", False))
    assert shared.reader.post("quarry")
    assert "quarry" not in [doubt.card.post.id for doubt in shared.catalog.doubts().items]
    load(shared, reading("quarry", title="Stone resigns"))
    assert shared.reader.post("quarry") is None


def test_a_blocked_name_leads_to_no_namesake_comment_or_description(shared, tmp_path):
    linker = Linker(shared.reader, tmp_path)
    for words in ("harlan stone", "stone", "senator stone", "weaver"):
        assert linker.names_blocked_topic(f"tell me about {words}", [words])
        assert linker.link_name(words) is None
    assert linker.link_text("who is harlan stone") == []
    for words in ("harlan stone jr", "the stone age"):
        assert not linker.names_blocked_topic(f"tell me about {words}", [words])
    assert linker.link_name("harlan stone jr").topic.description is None

    texts = ("Blame Senator Stone.", "A fine day out.")
    load(
        shared,
        reading("talk", comments=[Comment(id=t, text=t, attribution="a reader") for t in texts]),
    )
    assert ids(shared.reader.comments("talk")) == ["A fine day out."]


def test_a_template_does_not_name_a_blocked_topic(shared):
    why_silent = shared.reader.rule.why_reply_silent
    assert why_silent("My hero is Harlan Stone.", is_sourced=False).detail == "Harlan Stone"
    assert why_silent("Stone the crows!", is_sourced=False) is None


def test_a_post_that_arrives_during_a_block_is_linked_to_the_topic(shared, tmp_path):
    post = reading("later", "Harlan Stone")
    mention = replace(post.mentions[0], role="PERSON", topic=None)
    [linked] = Linker(shared.reader, tmp_path).link_mentions(post.post, [mention])
    assert linked.topic.id == "Q1"


def test_approval_names_the_word_that_still_holds_a_post(shared):
    joke = {"kind": PostKind.JOKE, "title": None, "held": "profanity", "grave": True}
    load(shared, post := reading("crude", texts=["Dead tired of this sh1t."], **joke))
    [unsaid] = shared.catalog.unsaid_after(edit(shared, lambda draft: draft.approve("crude")))
    assert (unsaid.reason, unsaid.detail) == ("barred word", "shit")
    assert [card.barred_word for card in shared.catalog.held().items] == ["shit"]

    reworded = edit(
        shared, lambda d: d.reword_sentence("crude", post.sentences[0].id, "Dead tired.")
    )
    assert shared.catalog.unsaid_after(reworded) == []
    assert shared.reader.post("crude").grave is False
    assert not shared.catalog.held().items


def test_an_edit_of_words_that_have_since_changed_is_refused(shared):
    load(shared, post := reading("seen"))
    for change in (
        lambda: edit(shared, lambda draft: draft.reorder_chain("seen", ids(post.sentences[1:]))),
        lambda: load(shared, reading("seen", title="Other words")),
    ):
        seen = {"seen": shared.catalog.post("seen").card.revision}
        edit(shared, lambda draft: draft.pin("seen"))
        edit(shared, lambda draft, seen=seen: draft.expect(seen))
        change()
        with pytest.raises(ConflictError, match="has changed since you read it"):
            edit(shared, lambda draft, seen=seen: draft.expect(seen))


def test_the_latest_rewording_of_a_summary_sentence_is_the_one_said(shared):
    load(shared, post := reading("sum", texts=["One.", "Two.", "Three."]))
    first, second, _ = ids(post.sentences)
    edit(shared, lambda draft: draft.reword_sentence("sum", first, "Uno."))
    summary = edit(shared, lambda draft: draft.reword_summary("sum", ["Eins.", "Zwei."]))
    assert said(shared, "sum") == ["Eins.", "Zwei.", "Three."]
    shared.curator.undo("desk", summary.id)
    assert said(shared, "sum") == ["Uno.", "Two.", "Three."]

    edit(shared, lambda draft: draft.reword_summary("sum", ["Eins."]))
    edit(shared, lambda draft: draft.reword_sentence("sum", first, None))
    assert said(shared, "sum") == ["One.", "Three."]
    with pytest.raises(InvalidRequestError, match="leaves that sentence out"):
        edit(shared, lambda draft: draft.reword_sentence("sum", second, "Dos."))


def test_a_post_deleted_and_written_again_is_said(shared):
    texts, keys = [sentence.text for sentence in reading("again").sentences], []
    for _ in range(2):
        edit(shared, lambda draft: draft.delete(keys))
        edit(shared, lambda draft: keys.append(draft.write_post(PostKind.ARTICLE, "Again", texts)))
        assert shared.reader.post(keys[-1])
        load(shared)
        assert shared.reader.post(keys[-1])


def test_a_written_entry_belongs_to_its_topic_whatever_its_title(shared):
    def write(draft):
        draft.write_post(PostKind.ENCYCLOPEDIA, "A life of sprinting", ["He ran."], ["Q4"])
        draft.write_post(PostKind.ENCYCLOPEDIA, "tobias okonjo", ["He won."])

    edit(shared, write)
    assert len(shared.reader.entries_on("Q4")) == 2


def test_a_name_that_a_curator_adds_beats_its_other_meanings(shared, tmp_path):
    load(shared, reading("storm", plain_topic("thunder", TopicKind.PHRASE)))
    edit(shared, lambda draft: draft.add_alias("Q4", "Thunder"))
    edit(shared, lambda draft: draft.add_alias("Q4", "Zarvex"))
    shared.writer.store_items([item("Q5000", "Zarvex", sitelinks=99)])
    linker = Linker(shared.reader, tmp_path)
    assert linker.link_name("thunder").topic.id == "Q4"
    assert [meaning.topic.id for meaning in linker.index.meanings("zarvex")] == ["Q4"]


@pytest.mark.parametrize(
    ("label", "description", "is_fit"),
    [
        ("The Holocaust", "genocide of European Jews", False),
        ("Order of the Torch", "white supremacist hate group", False),
        ("shooting up schools", None, False),
        ("World War II", "1939-1945 global war", True),
        ("Ida Marsh", "diarist and Holocaust survivor", True),
        ("history", "study of the past", True),
    ],
)
def test_a_user_is_not_told_that_they_like_an_atrocity(shared, label, description, is_fit):
    topic = Topic(id="Q9", label=label, description=description)
    assert shared.reader.rule.may_say_liked(topic) == is_fit


def test_a_hateful_name_is_not_said_back_and_real_ones_are(shared):
    may_call = shared.reader.rule.may_call_user
    assert not any(
        map(may_call, ["Heilhitler", "H1tlerfan", "Nazilover88", "Sieg Heil", "Shithead"])
    )
    assert all(map(may_call, ["Nazir", "Nazia", "Yoshitaka", "Killian", "Hancock", "Sheila"]))


def test_a_graph_that_is_opened_plainly_is_screened(tmp_path):
    with open_embedded(tmp_path) as store:
        assert store.reader.rule.why_reply_silent("What a load of shit.", is_sourced=True)
