import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog.answering.answerer import answer_from_pages
from dialog.answering.context import NO_CONTEXT
from dialog.answering.question import read_question
from dialog.answering.ranking import ranker_for
from dialog.answering.vectors import PassageVectors
from dialog.entry.asking import ask, search
from dialog.saving.state import Memory
from dialog.understanding.types import Frame, Intent
from graph.model import PostKind
from graph.reading.post_filter import PostFilter
from graph.store import open_embedded
from ingest.files.source import FileSource
from tests.graph.builders import DAY, NOW, item, load, reading
from tests.sample import Chat, runtime_in

FERRY = [
    "A ferry struck a pier in Port Alder on Tuesday morning.",
    "Fourteen passengers were injured, and two remain in hospital.",
    "The crossing is the busiest on the island.",
    "Nina Farrow, the harbour master, said the pier would be closed.",
    '"We were lucky that the tide was low," she added.',
    "The ferry lost power because seaweed had blocked a pump.",
    "Repairs are expected to cost $3 million.",
    "The captain has been suspended.",
    "Seaway Lines bought the vessel in 2011.",
    "The work will take six weeks, and the capital will send a spare boat.",
]
CLAIM = ["A blog claimed that the mayor of Lowgate stole $9,000.", "Auditors found that untrue."]
MAYOR = item("Q90", "Oskar Brill", types=("Q5",), sitelinks=60, description="mayor of Fenby")
PAGES = {
    "visit.md": """# Visiting Lowgate Baths

## Prices

- Adults: £6
- Concessions (students and seniors): £4
- Under 12s: free

## Hours

| Day | Opens | Closes |
|---|---|---|
| Monday | Closed | Closed |
| Friday | 7am | 10pm |

## Getting here

Drivers can use the multi-storey on Quay Street.

## Contact

- Telephone: 01632 960 555
- Email: desk@baths.example

## Are there toilets?

Toilets are beside the changing rooms.

## Can I bring a dog?

No. Only guide dogs may come in.
""",
    "murals.csv": "name,artist,year\nBlue Diver,Ines Varga,1931\nHarbour Lights,Tom Okafor,1958\n",
}


def story(key, title, texts, *topics, days_ago=30, **post):
    published = NOW - days_ago * DAY
    made = reading(key, *topics, texts=texts, title=title, published=published, **post)
    plain = tuple(replace(each, teaser=None, question=None) for each in made.sentences)
    return replace(made, sentences=plain)


def stories():
    abbey = item("Q70", "Alder Abbey", ("P571", "1160"), types=("Q16970",))
    claim = story("claim", "Audit at the town hall", CLAIM)
    fire = ["Flames tore through Alder Abbey, destroying its roof.", "The fire broke out at 7pm."]
    return [abbey, MAYOR], [
        story("ferry", "Ferry hits Port Alder pier", FERRY, publisher="The Gazette"),
        story("fire", "Fire at Alder Abbey", fire, abbey.topic),
        story("old", "Rovers sign coach", ["Ann Voss is the coach of Fen Rovers."], days_ago=400),
        story("new", "Change at Rovers", ["Bea Holt is the coach of Fen Rovers."], days_ago=9),
        story("line", "Poet Ilya Marsh was poisoned with thallium", [], kind=PostKind.HEADLINE),
        story("joke", None, ["The fastest cake is a scone."], kind=PostKind.JOKE),
        replace(claim, sentences=(replace(claim.sentences[0], rebutted_by=1), claim.sentences[1])),
    ]


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    pages = tmp_path_factory.mktemp("pages")
    for name, text in PAGES.items():
        (pages / name).write_text(text, encoding="utf-8")
    with runtime_in(tmp_path_factory.mktemp("town")) as runtime:
        items, posts = stories()
        runtime.store.writer.store_items(items)
        load(runtime.store, *posts)
        runtime.job.run([FileSource(pages)])
        ranker_for(runtime.store.reader, runtime.models).vectors.keep_up(patience=None)
        yield runtime


@pytest.fixture
def asked(town):
    return lambda question: ask(town.conversations, question)


@pytest.fixture
def in_story(town):
    """A conversation whose last answer came from the ferry story."""
    chat = Chat(town.conversations)
    assert chat.say("Where did the ferry hit a pier?").sources[0].post_id == "ferry"
    return chat


def test_the_pages_are_not_weighed_for_a_person_whom_they_never_name(town, monkeypatch):
    gathered, controller = [], town.conversations.controller
    ranker = ranker_for(town.store.reader, town.models)
    monkeypatch.setattr(ranker, "gather_own", lambda asked, _: gathered.append(asked.text) or ())
    for topic in (MAYOR.topic, replace(MAYOR.topic, label="Ines Varga")):
        heard = Frame(text=topic.label, request=topic.label, intent=Intent.TALK_ABOUT)
        turn = controller.turn_apart(heard, Memory(), NOW)
        answer_from_pages(replace(turn, heard=replace(heard, topic=topic)))
    assert gathered == ["Ines Varga"]


def test_an_answer_quotes_its_source_and_offers_the_story(town):
    chat = Chat(town.conversations)
    reply = chat.say("How much will repairs to the Port Alder pier cost?")
    assert (reply.outcome, reply.sources[0].quote) == ("answered", FERRY[6])
    assert [each.value for each in reply.answer] == ["$3 million"]
    assert "The Gazette on 16 December 2026" in reply.text
    assert [step.edge for step in reply.path[:2]] == ["matches", "has_sentence"]
    assert chat.say("yes").sources[0].post_id == "ferry"


@pytest.mark.parametrize(
    ("question", "position"),
    [
        ("how many were hurt", 1),
        ("was anyone hurt", 1),
        ("why did the ferry lose power", 5),
        ("how much will it cost", 6),
        ("when did they buy the boat", 8),
        ("who is nina farrow", 3),
        ("what did the harbour master say", 3),
        ("what happened to the captain", 7),
        ("how long will the work take", 9),
        ("why", 5),
        ("when was that", 0),
    ],
)
def test_follow_ups_are_answered_from_the_story_in_hand(in_story, question, position):
    reply = in_story.say(question)
    assert reply.outcome == "answered"
    assert reply.sources[0].quote == FERRY[position]


def test_a_quotation_is_credited_and_the_publishers_own_words_are_not(in_story):
    assert "Farrow" in in_story.say("why were they lucky", "who said that").text
    assert "Gazette" in in_story.say("how much will repairs cost", "who said that").text


@pytest.mark.parametrize(
    "question",
    ["whats the capital of peru", "what is the busiest airport in asia", "what did the pope say"],
)
def test_the_story_in_hand_does_not_answer_what_it_does_not_cover(in_story, question):
    reply = in_story.say(question)
    assert (reply.outcome != "answered", reply.sources) == (True, ())


def test_it_means_the_story_before_the_thing_that_it_names(town):
    reply = Chat(town.conversations).say("What happened to Alder Abbey?", "When did it start?")
    assert "7pm" in reply.text
    assert "1160" not in reply.text


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Are you open on Mondays?", "Monday"),
        ("student price?", "£4"),
        ("when does it open on Friday", "^(?!.*Monday).*7am"),
        ("where can I park", "Quay Street"),
        ("What's your phone number?", "01632"),
        ("Are pets allowed?", "guide dogs"),
        ("what are the prices", "£6.*£4.*free"),
        ("who painted Blue Diver", "Ines Varga"),
        ("where's the loo", "Toilets"),
        ("what time do you shut on Friday", "10pm"),
    ],
)
def test_visitors_are_answered_from_pages_and_tables(town, question, expected):
    reply = Chat(town.conversations).say(question)
    assert reply.outcome == "answered"
    assert re.search(expected, reply.text)


@pytest.mark.parametrize(
    "question", ["can I bring my bike", "can we bring our own food", "are there lockers"]
)
def test_an_faq_does_not_answer_a_question_that_only_opens_like_it(asked, question):
    assert not re.search("dogs|Toilets", asked(question).text)


@pytest.mark.parametrize(
    ("question", "expected"), [("can I bring my puppy", "dogs"), ("are there restrooms", "Toilets")]
)
def test_an_faq_answers_its_matter_in_other_words(town, asked, question, expected):
    text = asked(question).text
    assert expected in text
    assert not is_hedged(text)


def is_hedged(text):
    return text.startswith(("This may answer it.", "Here's the closest I have."))


def test_another_things_hours_are_never_a_sure_answer(asked):
    reply = asked("what time does the sauna open")
    assert reply.hedged or reply.outcome == "declined"
    assert is_hedged(reply.text) == reply.hedged
    assert not asked("what time do you open on Friday").hedged


def test_a_remark_far_from_every_page_is_not_put_to_the_reranker(town):
    ranker = ranker_for(town.store.reader, town.models)
    assert not list(ranker.gather_own(read_question("volcanoes fascinate geologists"), NO_CONTEXT))
    assert list(ranker.gather_own(read_question("are dogs allowed"), NO_CONTEXT))


def test_someone_known_only_from_the_news_is_introduced(town, asked):
    texts = ["Critics booed Wendel Prakash.", "Judge Wendel Prakash heard the case on Monday."]
    load(town.store, story("case", "Quarry case opens", texts))
    assert asked("who is Wendel Prakash").sources[0].quote == texts[1]


def test_a_correction_is_given_in_place_of_the_figure_that_it_corrects(town, asked):
    texts = ["The Skelby weir cost $40 million.", "Accounts show the Skelby weir cost $4 million."]
    made = story("weir", "Weir finished", texts)
    claim, account = made.sentences
    load(town.store, replace(made, sentences=(replace(claim, rebutted_by=1), account)))
    assert [each.quote for each in asked("How much did the Skelby weir cost?").sources] == texts[1:]


def test_a_pronoun_keeps_the_subject_of_a_declined_question(town):
    chat = Chat(town.conversations)
    assert chat.say("Is it true that Oskar Brill owns a yacht in Peru?").outcome == "declined"
    assert "Oskar Brill" in chat.say("where was he born").text


def test_one_whose_birth_is_unknown_is_not_taken_to_be_alive(asked):
    reply = asked("when did Oskar Brill die")
    assert (reply.outcome, "has died" in reply.text) == ("declined", False)


def test_a_question_about_someone_is_answered_only_from_what_names_them(town):
    trial = ["Oskar Brill was acquitted of fraud by a jury."]
    past = ["Oskar Brill follows two earlier mayors into court.", "A jury acquitted both of them."]
    load(
        town.store,
        story("trial", "Verdict in fraud trial", trial, MAYOR.topic),
        story("past", "Mayors in court", past, MAYOR.topic),
        story("other", "A drifter's appeal", ["He was retried and acquitted."]),
    )
    reply = ask(town.conversations, "Was Oskar Brill acquitted by a jury?")
    assert [each.quote for each in reply.sources] == trial
    assert "other" not in [each.source.post_id for each in reply.candidates]
    reply = Chat(town.conversations).say("who is Oskar Brill", "was he acquitted?")
    assert [each.quote for each in reply.sources] == trial


def test_what_else_says_when_there_is_nothing_else(town):
    reply = Chat(town.conversations).say("who painted Blue Diver", "what else did she paint")
    assert reply.text.startswith("I have nothing else on record for Ines Varga.")


def test_what_else_does_not_repeat_an_only_film(town):
    director = item("Q60", "Marta Olsen", types=("Q5",), sitelinks=60)
    film = item("Q61", "Salt Harvest", ("P57", "Q60"), types=("Q11424",), sitelinks=60)
    town.store.writer.store_items([director, film])
    reply = Chat(town.conversations).say("who directed Salt Harvest", "what else did she direct")
    assert reply.text.startswith("I have nothing else on record for Marta Olsen.")


def test_a_written_answer_is_found_by_the_meaning_of_its_question(town, asked):
    with town.store.curator.edit("desk") as draft:
        key = draft.write_post(PostKind.REFERENCE, "do you have wifi", ["Yes, and it is free."])
    assert [each.post_id for each in asked("is there wi-fi").sources] == [key]
    assert asked("do you have towels").outcome == "declined"


def test_a_headline_answers(asked):
    assert "thallium" in asked("What was Ilya Marsh poisoned with?").sources[0].quote


def test_sources_that_disagree_are_both_given_the_newer_first(asked):
    assert [each.post_id for each in asked("Who coaches Fen Rovers?").sources] == ["new", "old"]


def test_a_claim_is_said_only_with_its_rebuttal(town, asked):
    reply = asked("How much did the mayor of Lowgate steal?")
    assert ([each.quote for each in reply.sources], reply.answer) == (CLAIM, ())
    assert search(town.store.reader, "blog", PostFilter(), 5)[0].text == " ".join(CLAIM)


@pytest.mark.parametrize(
    "question",
    [
        "Why did Nina Farrow resign?",
        "When did the ferry sink off Norway?",
        "What is the fastest cake?",
        "Is there a sauna?",
    ],
)
def test_false_premises_jokes_and_gaps_are_declined(asked, question):
    reply = asked(question)
    assert (reply.outcome, reply.sources) == ("declined", ())
    scores = [each.score for each in reply.candidates]
    assert scores == sorted(scores, reverse=True)
    assert all(score < 0 for score in scores)


def test_edits_hold_from_the_next_question(town, asked):
    question, curator = "Do you sell goggles?", town.store.curator
    assert asked(question).outcome == "declined"
    with curator.edit("desk") as draft:
        key = draft.write_post(PostKind.ARTICLE, question, ["They cost £5 at reception."])
    assert "£5" in asked("Can I buy goggles?").text
    [sentence] = town.store.reader.sentences(key)
    with curator.edit("desk") as draft:
        draft.reword_sentence(key, sentence.id, "They cost £7 at reception.")
    assert "£7" in asked(question).text
    with curator.edit("desk") as draft:
        draft.hide([key])
    reply = asked(question)
    assert reply.outcome == "declined"
    assert all(each.source.post_id != key for each in reply.candidates)
    assert search(town.store.reader, "goggles", PostFilter(), 5) == []


def test_silent_posts_do_not_crowd_out_one_that_may_be_said(tmp_path):
    held = [reading(f"held{n}", texts=["Otters otters."] * 3, held="check") for n in range(40)]
    with open_embedded(tmp_path) as store:
        load(store, *held, reading("open", texts=["The weir is now home to a family of otters."]))
        found = search(store.reader, "otters", PostFilter(), 3)
    assert [each.source.post_id for each in found] == ["open"]


def test_vectors_that_a_kill_cut_short_are_made_again(town):
    file = town.store.index.folder / "vectors.npz"
    file.write_bytes(file.read_bytes()[:1000])
    vectors = PassageVectors(town.store.reader, town.models)
    vectors.keep_up(patience=None)
    assert "guide dogs" in next(vectors.nearest("are pets allowed", 1)).text
    assert file.stat().st_size > 1000


WORDS = "who what why when how many much old said say is the a that he ferry pier cost in of dog ?"


@settings(max_examples=20)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7).map(" ".join))
def test_an_answer_is_always_stored_words(town, question):
    reply = ask(town.conversations, question)
    assert bool(reply.sources) == (reply.outcome == "answered")
    for source in reply.sources:
        stored = [each.quote for each in town.store.reader.sentences(source.post_id)]
        assert source.quote in (source.title, *stored)


def test_a_former_spouse_is_no_answer_to_a_question_in_the_present(town, asked):
    poet = item("Q80", "Ilya Marsh", ("P26", "Q81"), types=("Q5",))
    divorced = replace(poet, statements=(replace(poet.statements[0], ended=True),))
    town.store.writer.store_items([divorced, item("Q81", "Edda Quill", types=("Q5",))])
    reply = asked("is Ilya Marsh married")
    assert ("Edda Quill" in reply.text, reply.answer) == (True, ())
    assert asked("who was Ilya Marsh married to").answer[0].id == "Q81"


def test_the_second_is_not_given_for_the_first(sample):
    reply = ask(sample.conversations, "who was the first person to walk on the moon")
    assert "Armstrong" in reply.sources[0].quote


def test_a_pronoun_leaves_the_story_once_another_subject_has_answered(talk):
    reply = talk().say("any news about nasa", "who directed jaws", "what's his favourite food")
    assert reply.outcome == "declined"
    assert "find that in the story" not in reply.text
    assert "story doesn't say" not in reply.text
