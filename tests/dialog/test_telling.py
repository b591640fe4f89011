import re
from dataclasses import replace
from datetime import datetime

import pytest

from dialog.across.listing import heading
from dialog.entry.asking import search
from dialog.knowledge.labels import shape_of
from dialog.knowledge.telling import tell
from dialog.knowledge.values import values_of
from dialog.planning.move import Priority
from dialog.planning.turn import Turn
from dialog.posts.retelling import retell, told_with
from dialog.posts.telling import Telling
from dialog.posts.volunteering import is_fit_to_volunteer
from dialog.saving.state import State
from dialog.skills.news import News
from dialog.speaking.phrasebook import Phrasebook
from dialog.understanding.types import Frame, Intent
from graph.model import Item, PostKind, Sentence, Statement, Topic
from graph.reading.post_filter import PostFilter
from ingest.document import Document
from tests.ingest.test_own_things import load, page, row
from tests.sample import NOW, Chat, runtime_in

EVENING = datetime.fromisoformat("2024-03-14T20:30-05:00")


def news(title, text, **details):
    return Document(key=title, title=title, text=text, publisher="Courier", **details)


def short(kind, text):
    return Document(key=text, kind=kind, text=text)


CHECK = news(
    "Fact check: the post about Tidewater Ferries",
    "A post going round makes two claims about Tidewater Ferries. It reads as follows. "
    "Tidewater Ferries sank a trawler in the spring fog. Tidewater Ferries hid the wreck from the "
    "coastguard for a month. Both claims are false. No boat has been lost in ten years.",
)
CORRECTED = news(
    "Glenmore library reopens",
    "The new roof of Glenmore library cost 90,000 pounds, the council said yesterday. "
    "Readers queued round the block to see the building.\n"
    '"It is lighter than it ever was, and far warmer."\n'
    "Correction: the roof cost 9,000 pounds, not 90,000.",
    published=int(EVENING.timestamp()),
    utc_offset=-5 * 3600,
)
EXCERPT = news("Orchard Lane reopens", "Cars are back on the road near the old mill.", excerpt=True)
TRIAL = news("Baker convicted of theft", "A baker was sentenced for taking flour from a rival.")
DENIED = news(
    "Marwick Dairies watered its milk",
    "Farmers have accused Marwick Dairies of selling milk thinned with water. "
    "The firm has three plants in the county. Marwick Dairies denies the allegations.",
)
LIGHT = news("Otters return to the canal", "Two otters have been seen playing near the locks.")
TEST_PAGE = news("TEST PAGE: please ignore", "Nothing on this page is news of any kind.")
HOURS = page("Opening hours", "We open at ten on Monday. We close at five. Dogs are welcome.")
FACTS = [
    "The longest hot dog on record needed a special oven.",
    "A prairie dog has a different call for each kind of visitor.",
    "A dog can learn about as many words as a toddler.",
    "One prisoner trained a dog to carry letters to other inmates.",
    "Honey keeps for thousands of years in a sealed jar.",
    "An octopus tastes whatever it touches with its arms.",
]
CAST = [
    ("Q2", "Ida Marsh", "English film director and actress", 90),
    ("Q3", "Tom Abel", "English actor", 5),
    ("Q4", "Rosa Quill", "English actress", 60),
]
FILM = Topic(id="Q1", label="Low Tide", description="1990 film by Ida Marsh", types=("Q11424",))
ITEMS = [
    Item(
        topic=FILM,
        statements=tuple(Statement(property="P161", object_id=each[0]) for each in CAST),
    ),
    *(
        Item(topic=Topic(id=key, label=label, description=about, sitelinks=fame, types=("Q5",)))
        for key, label, about, fame in CAST
    ),
]
COLUMNS = {
    "Artist": ("Mary Lowe", "The artist of Grey Gulls is Mary Lowe."),
    "Year": ("1921", "The year of Grey Gulls is 1921."),
    "Donated by": ("the harbour board", "Grey Gulls was donated by the harbour board."),
    "Made in": ("a boat shed", "Grey Gulls is made in a boat shed."),
    "Notes": ("two pages", "The notes of Grey Gulls are given as two pages."),
    "On display": ("yes", "For Grey Gulls, “on display” is given as yes."),
    "Date acquired": ("1990-05", "For Grey Gulls, “date acquired” is given as 1990-05."),
}
GULLS = row("1", "Grey Gulls", **{column: cell for column, (cell, _) in COLUMNS.items()})


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    posts = [CHECK, CORRECTED, EXCERPT, TRIAL, DENIED, LIGHT, TEST_PAGE, HOURS, GULLS]
    with runtime_in(tmp_path_factory.mktemp("town")) as runtime:
        load(runtime, [*ITEMS, *posts, *(short(PostKind.FACT, text) for text in FACTS)])
        yield runtime


@pytest.fixture
def turn(town):
    town.linker.refresh()
    return Turn(
        heard=Frame(text="", request="", intent=Intent.MORE),
        state=State(seed=1),
        graph=town.store.reader,
        linker=town.linker,
        models=town.models,
        phrases=town.phrases,
        now=NOW,
    )


def whole_telling(town, subject):
    chat = Chat(town.conversations)
    chat.say(f"any news about {subject}")
    while "another" not in chat.replies[-1].reprompt.lower() and len(chat.replies) < 9:
        chat.say("yes")
    return [reply.text for reply in chat.replies[1:]]


def test_no_reply_has_a_claim_without_its_rebuttal(town):
    claims = [
        text for text in whole_telling(town, "Tidewater Ferries") if re.search("sank|hid", text)
    ]
    assert claims
    assert all("Both claims are false. No boat has been lost" in text for text in claims)


def test_a_denied_headline_comes_with_its_denial(town, turn):
    replies = (Chat(town.conversations).say("any news about Marwick Dairies"),)
    listed = heading(turn, turn.graph.post(DENIED.post_id))
    found = search(turn.graph, "watered milk", PostFilter(), 5)
    texts = [each.text for each in (*replies, listed, *found) if "watered" in each.text]
    assert len(texts) == 3
    assert all("denies the allegations" in text for text in texts)


def test_a_headline_whose_rebuttal_is_missing_gives_way_to_the_story(turn):
    post = replace(turn.graph.post(DENIED.post_id), title_rebutted_by=9)
    assert heading(turn, post).text.startswith("Farmers have accused")


def test_another_after_a_volunteered_story_is_as_light(turn):
    (move,) = News().lead(turn, None)
    titles = []
    while move.story:
        titles.append(move.sources[0].title)
        memory = turn.state.memory
        memory = memory.model_copy(update={"heard": [*memory.heard, *move.heard]})
        changes = {"last_requests": [move.request], "pending": move.pending, "memory": memory}
        heard = Frame(text="", request="", intent=Intent.ANOTHER)
        turn = replace(turn, heard=heard, state=turn.state.model_copy(update=changes))
        (move,) = News().respond(turn)
    assert sorted(titles) == [EXCERPT.title, LIGHT.title]
    assert move.outcome == "declined"


def test_a_correction_comes_with_its_figure_and_the_days_are_the_publishers(town):
    opening, first, *_ = whole_telling(town, "Glenmore")
    assert "on 14 March 2024" in opening
    assert "the council said on 13 March 2024." in first
    assert "the roof cost 9,000 pounds, not 90,000." in first


def test_an_excerpt_is_not_called_the_whole_story(town):
    assert re.search("start of that story|excerpt", whole_telling(town, "Orchard Lane")[-1])


def test_a_bare_quotation_comes_after_the_sentence_that_leads_to_it(turn):
    post = turn.graph.post(CORRECTED.post_id)
    lead_in, quotation = turn.graph.sentences(post.id)[1:3]
    assert retell(turn, post, [quotation]).sentences == (lead_in, quotation)


def test_this_is_false_comes_after_the_claim_that_it_means_and_before_the_truth():
    texts = [
        "A post made a claim about the roof.",
        "The library roof cost nine million.",
        "This is false.",
        "Accounts show that the library roof cost one million.",
    ]
    whole = [
        Sentence(id=str(at), position=at, text=text, quote=text, rebutted_by=2 if at < 2 else None)
        for at, text in enumerate(texts)
    ]
    assert told_with(whole[0], whole) == whole


def test_a_claim_whose_rebuttal_is_missing_is_not_said():
    claim = Sentence(id="a", position=0, text="It sank.", quote="It sank.", rebutted_by=1)
    assert told_with(claim, [claim]) == []


def test_a_page_is_read_in_order_with_its_weekdays_untouched(turn):
    move = Telling.of(turn, turn.graph.post(HOURS.post_id)).advance("story", Priority.ANSWER, "")
    assert move.text == HOURS.text
    assert "story" not in move.prompt


def test_a_test_page_is_held_and_a_crime_is_not_volunteered(turn):
    assert turn.graph.post(TEST_PAGE.post_id) is None
    assert not is_fit_to_volunteer(turn, turn.graph.post(TRIAL.post_id))
    assert is_fit_to_volunteer(turn, turn.graph.post(EXCERPT.post_id))


def test_a_fact_on_dogs_is_on_dogs_and_another_stays_light(town):
    chat = Chat(town.conversations)
    assert FACTS[2] in chat.say("tell me a fact about dogs").text
    reply = chat.say("another")
    assert reply.outcome == "declined"
    assert "any more facts" in reply.text
    assert FACTS[3] not in reply.text


def test_conversations_open_with_different_facts(town):
    firsts = (Chat(town.conversations, seed=seed).say("tell me a fact") for seed in range(12))
    assert len({reply.sources[0].quote for reply in firsts}) >= 3


def test_a_pinned_fact_comes_first(town):
    with town.store.curator.edit("desk") as draft:
        draft.pin([short(PostKind.FACT, FACTS[4]).post_id])
    firsts = [Chat(town.conversations, seed=seed).say("tell me a fact") for seed in range(6)]
    with town.store.curator.edit("desk") as draft:
        draft.pin([short(PostKind.FACT, FACTS[4]).post_id], pinned=False)
    assert {reply.sources[0].quote for reply in firsts} == {FACTS[4]}


def test_stars_come_before_bit_players_and_the_directors_walk_on(turn):
    cast = values_of(turn, turn.graph.topic("Q1"), "P161")
    assert [value.text for value in cast] == ["Rosa Quill", "Tom Abel", "Ida Marsh"]


@pytest.mark.parametrize("column", COLUMNS)
def test_a_column_is_worded_by_its_label_and_cites_its_row(turn, column):
    topic, route = turn.graph.topic("own:grey-gulls"), f"own:{column.lower()}"
    told = tell(turn, topic, route, values_of(turn, topic, route))
    assert told.text == COLUMNS[column][1]
    assert [source.post_id for source in told.sources] == [GULLS.post_id]


def test_a_column_is_worded_from_its_other_end(turn):
    artist = turn.graph.topic("own:mary-lowe")
    told = tell(turn, artist, "~own:artist", values_of(turn, artist, "~own:artist"))
    assert told.text == "Mary Lowe is the artist of Grey Gulls."


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("killed by", "X was killed by Y."),
        ("depicts", "X depicts Y."),
        ("applies to jurisdiction", "X applies to Y."),
        ("student of", "X is recorded as student of Y."),
        ("has cause", "The cause of X is Y."),
        ("field of work", "The field of work of X is Y."),
        ("subject has role", "For X, “subject has role” is given as Y."),
        ("director / manager", "For X, “director / manager” is given as Y."),
    ],
)
def test_a_property_with_no_sentence_is_worded_by_its_label(label, said):
    shape = shape_of(label)
    template = Phrasebook().data(f"facts.shape.{shape.name}.one")
    assert (
        template.format(subject="X", name="X", objects="Y", property=shape.words, **{"is": "is"})
        == said
    )


@pytest.mark.parametrize("table", ["say", "shape"])
def test_every_relation_has_a_whole_sentence_that_gives_its_values(table):
    slots = {
        "subject": "X",
        "name": "X",
        "objects": "Y",
        "property": "p",
        "is": "is",
        "has": "",
        "s": "s",
    }
    for route, forms in Phrasebook().data(f"facts.{table}").items():
        assert "one" in forms, route
        for template in forms.values():
            assert re.fullmatch(r"[A-Z“].*\.", said := template.format_map(slots)), route
            assert "Y" in said, route
