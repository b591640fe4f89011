import pytest

from graph.model import Post, PostKind, Reading, Sentence
from ingest.document import Document
from tests.sample import NOW, Chat, runtime_in

DAY = 86_400


def article(key, title, text, **fields):
    return Document(key=key, external_id=key, title=title, text=text, **fields)


ARTICLES = [
    article(
        "port",
        "Lisbon opens a new ferry port",
        "Lisbon opened a ferry port on the Tagus on Monday after four years of building work. "
        "The port can handle twelve thousand passengers a day, according to the city council. "
        '"This will change how the city travels," said Marta Quintela, the transport minister. '
        "Siemens supplied the charging stations for a fleet of ten electric boats. "
        "Tickets will cost two euros for the first year, and children will ride for nothing. "
        "A second terminal is planned for the southern bank of the river by the end of the decade.",
        publisher="Harbour Post",
        published=NOW - 600,
        category="business",
    ),
    article(
        "marathon",
        "Lisbon marathon draws record field",
        "Forty thousand runners started the Lisbon marathon in cool and dry weather on Sunday. "
        "The winner crossed the line in Lisbon after two hours and six minutes of running. "
        "Organisers handed out ninety thousand bottles of water along the riverside course.",
        publisher="Track Weekly",
        published=NOW - 400 * DAY,
        category="sport",
    ),
    article(
        "bees",
        "Oslo builds a highway for bees",
        "Volunteers in Oslo have planted a line of rooftop flower gardens across the whole city. "
        "The gardens give wild bees somewhere to feed every two hundred metres of their route.",
        publisher="Garden Notes",
    ),
    article(
        "brief",
        "Reykjavik library lends out telescopes",
        "",
        kind=PostKind.HEADLINE,
        publisher="Northern Wire",
        published=NOW - DAY,
    ),
]


@pytest.fixture(scope="module")
def runtime(tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("news")) as runtime:
        assert runtime.job.pipeline.load("test", ARTICLES).added == len(ARTICLES)
        runtime.job.pipeline.finish(NOW)
        yield runtime


@pytest.fixture
def chat(runtime):
    return Chat(runtime.conversations)


def story_of(reply):
    return reply.sources[0].external_id


def test_the_news_opens_with_todays_headline_and_its_publisher(chat):
    reply = chat.say("what's in the news")
    assert "Lisbon opens a new ferry port" in reply.text
    assert "Harbour Post today" in reply.text
    assert reply.path[0].to == reply.sources[0].post_id


def test_sure_goes_through_the_story_without_saying_anything_twice(chat):
    chat.say("what's in the news")
    quotes = []
    while story_of(reply := chat.say("sure")) == "port":
        quotes += [source.quote for source in reply.sources]
        assert reply.path
    assert len(quotes) == len(set(quotes)) >= 3
    assert all(quote in ARTICLES[0].text for quote in quotes)


def test_no_moves_to_a_related_story_and_names_the_link(chat):
    reply = chat.say("what's in the news", "no")
    assert story_of(reply) == "marathon"
    assert "Lisbon" in reply.text.partition(":")[0]
    assert "related" in [step.edge for step in reply.path]


def test_old_news_is_given_its_date(chat):
    reply = chat.say("sport news")
    assert story_of(reply) == "marathon"
    assert "11 December 2025" in reply.text


def test_undated_news_is_called_undated(chat):
    reply = chat.say("any news about oslo")
    assert story_of(reply) == "bees"
    assert "undated" in reply.text


def test_a_headline_post_promises_no_more(chat):
    reply = chat.say("any news about reykjavik")
    assert "headline" in reply.reprompt.lower()
    assert "Tell me more" not in reply.suggestions


def test_an_unknown_subject_is_admitted_without_being_said_back(chat):
    reply = chat.say("any news about zorblavia")
    assert "zorblavia" not in reply.text.lower()
    assert "no news" in reply.text or "don't have any news" in reply.text
    assert reply.outcome == "declined" and chat.say("yes").sources


def test_the_news_runs_out_rather_than_repeat(chat):
    requests = ["what's in the news", *["another headline"] * (len(ARTICLES) - 1)]
    told = [story_of(chat.say(words)) for words in requests]
    assert len(set(told)) == len(ARTICLES)
    assert "any more news" in chat.say("another headline").text


def test_a_returning_user_is_not_told_a_story_again(runtime):
    first = Chat(runtime.conversations, user_id="regular").say("what's in the news")
    second = Chat(runtime.conversations, user_id="regular").say("what's in the news")
    assert story_of(first) != story_of(second)


def test_a_question_is_answered_from_the_story(chat):
    reply = chat.say("what's in the news", "how much will tickets cost")
    assert "two euros" in reply.text
    assert "two euros" in reply.sources[0].quote


def test_more_about_a_subject_goes_to_its_sentence(chat):
    reply = chat.say("what's in the news", "tell me more about siemens")
    assert "charging stations" in reply.text
    assert reply.path[0].edge == "subject"


@pytest.mark.parametrize("digression", ["help", "what's your name", "tell me a joke", "repeat"])
def test_go_on_resumes_the_story_after_a_digression(runtime, digression):
    straight = Chat(runtime.conversations).say("what's in the news", "yes", "go on")
    resumed = Chat(runtime.conversations).say("what's in the news", "yes", digression, "go on")
    assert resumed.sources == straight.sources


def test_a_repeat_keeps_its_words_sources_and_offer(chat):
    first = chat.say("what's in the news")
    again = chat.say("say that again")
    assert (again.text, again.sources) == (first.text, first.sources)
    assert story_of(chat.say("yes")) == "port"


def test_the_source_is_given_when_asked_for(chat):
    assert "Harbour Post" in chat.say("what's in the news", "yes", "where did you read that").text


def test_something_else_leaves_the_story(chat):
    reply = chat.say("what's in the news", "yes", "something else")
    assert all(source.external_id != "port" for source in reply.sources)
    assert not reply.ended


def test_an_old_article_with_nothing_to_tell_does_not_lead_the_news(tmp_path):
    post = Post(
        id="empty",
        external_id="empty",
        kind=PostKind.ARTICLE,
        title="Notice",
        published=NOW - 30 * DAY,
    )
    unchained = Sentence(id="empty-0", position=0, text="It is so.", quote="It is so.")
    with runtime_in(tmp_path) as runtime:
        runtime.job.pipeline.load("test", [ARTICLES[1]])
        runtime.store.writer.store_readings([Reading(post=post, sentences=(unchained,))])
        runtime.job.pipeline.finish(NOW)
        chat = Chat(runtime.conversations)
        assert story_of(chat.say("what's in the news")) == "marathon"
        assert story_of(chat.say("another headline")) == "empty"


def test_what_is_going_on_in_the_world_asks_for_the_top_story(runtime):
    anywhere = Chat(runtime.conversations).say("whats going on in the world")
    assert anywhere.text == Chat(runtime.conversations).say("what's in the news").text


def test_a_pronoun_that_stands_for_nothing_is_not_searched_for(runtime):
    unplaced = Chat(runtime.conversations).say("any news there")
    assert unplaced.text == Chat(runtime.conversations).say("what's in the news").text


def test_news_there_is_about_the_place_in_hand(talk):
    assert talk().say("tell me about france", "whats the news over there").topic.label == "France"


def test_the_day_of_publication_is_not_offered_for_a_birth(chat):
    chat.say("what's in the news", "yes")
    assert "published" not in chat.say("when was the minister born").text
    assert "published" in chat.say("news about Reykjavik", "when was that").text
