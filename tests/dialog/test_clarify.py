import pytest

DUNE_NOVEL, DUNE_1984, DUNE_2021 = "Q190192", "Q114819", "Q60834962"


def test_it_asks_by_what_tells_them_apart(talk):
    reply = talk().say("tell me about the shining")
    assert reply.skill == "clarify"
    assert "the 1980 film" in reply.text
    assert "the Stephen King novel" in reply.text


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("the book please", DUNE_NOVEL),
        ("um, 1984", DUNE_1984),
        ("the one david lynch made", DUNE_1984),
        ("the newer film", DUNE_2021),
        ("the one with zendaya", DUNE_2021),
        ("not the film", DUNE_NOVEL),
    ],
)
def test_a_description_picks_one(talk, answer, expected):
    assert talk().say("let's talk about dune", answer).topic.id == expected


@pytest.mark.parametrize(("answer", "place"), [("the first", 0), ("second one", 1), ("last", -1)])
def test_an_ordinal_follows_the_spoken_order(talk, answer, place):
    chat = talk()
    options = chat.say("let's talk about dune").options
    assert chat.say(answer).topic.id == options[place].id


@pytest.mark.parametrize("name", ["dune", "georgia", "tom hardy", "the office", "mercury"])
def test_each_suggestion_picks_its_option(talk, name):
    asked = talk().say(f"tell me about {name}")
    assert len(asked.options) > 1
    for option, suggestion in zip(asked.options, asked.suggestions, strict=False):
        assert talk().say(f"tell me about {name}", suggestion).topic.id == option.id


def test_the_first_question_is_then_answered(talk):
    chat = talk()
    assert chat.say("who directed dune").skill == "clarify"
    assert [each.value for each in chat.say("the old one").answer] == ["David Lynch"]


def test_the_choice_is_remembered(talk):
    reply = talk().say(
        "tell me about dune", "the novel", "tell me about mars", "tell me about dune"
    )
    assert reply.topic.id == DUNE_NOVEL


def test_a_later_correction_switches(talk):
    reply = talk().say("tell me about dune", "the novel", "sorry, i meant the 1984 film")
    assert reply.topic.id == DUNE_1984


def test_neither_drops_the_question(talk):
    reply = talk().say("tell me about dune", "neither")
    assert (reply.topic, reply.options) == (None, ())


def test_a_new_request_is_no_choice(talk):
    assert talk().say("tell me about dune", "tell me about the film jaws").topic.label == "Jaws"


@pytest.mark.parametrize("text", ["tell me about the novel dune", "who wrote dune"])
def test_it_does_not_ask_when_the_words_settle_it(talk, text):
    assert talk().say(text).topic.id == DUNE_NOVEL


@pytest.mark.parametrize("correction", ["not the film, the person", "no, the city"])
def test_a_correction_to_a_kind_with_no_such_namesake_is_admitted(talk, correction):
    reply = talk().say("tell me about inception", correction)
    assert not reply.sources
    assert reply.topic.label == "Inception"


def test_an_everyday_word_picks_what_its_description_calls_otherwise(talk):
    assert talk().say("tell me about mercury", "the metal").topic.id == "Q925"


def test_another_namesake_can_be_asked_for_after_the_choice(talk):
    reply = talk().say("tell me about dune", "the novel", "what about the 1984 one")
    assert reply.topic.id == DUNE_1984


def test_the_book_of_a_film_can_be_asked_about(talk):
    reply = talk().say("tell me about dune", "the 1984 film", "who wrote the book")
    assert [each.value for each in reply.answer] == ["Frank Herbert"]


def test_the_choice_can_follow_an_aside(talk):
    reply = talk().say("who directed dune", "wait, are you a robot?", "the 1984 one")
    assert [each.value for each in reply.answer] == ["David Lynch"]


def test_the_choices_can_be_asked_for_again(talk):
    chat = talk()
    options = chat.say("tell me about dune").options
    reply = chat.say("how old are you", "what were the choices again")
    assert (reply.outcome, reply.options) == ("asked", options)
    assert chat.say("the second one").topic.id == options[1].id


def test_a_missing_name_can_come_a_turn_late(talk):
    chat = talk()
    assert chat.say("who directed it").outcome == "asked"
    assert [each.value for each in chat.say("jaws").answer] == ["Steven Spielberg"]


def test_one_of_several_answers_can_be_picked_by_its_place(talk):
    chat = talk()
    second = chat.say("who was in inception").answer[1]
    assert chat.say("tell me about the second one").topic.id == second.id
