import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.questions.generate import OPENING, ask_about

STORY = (
    "Harbour bridge to reopen\n"
    "The council and the company agreed on Monday to repair the bridge, said Maria Lopez."
)


@pytest.fixture(scope="module")
def ask(models):
    def ask(text, heard=STORY, told=None):
        parsed = models.nlp(text, disable=["lemmatizer", "attribute_ruler"])
        return ask_about(parsed[:], heard, text if told is None else told)

    return ask


def cases(table):
    """Each case is a sentence, then its teaser's clause and its direct question."""
    blocks = [block.splitlines() for block in table.strip().split("\n\n")]
    return [(text, *wordings.strip().split(" / ")) for text, wordings in blocks]


REPORTED_SPEECH = """
The study found that most drivers avoid the bridge.
    what the study found about the bridge / What did the study find about the bridge?

"We are delighted with the bridge," the mayor told reporters.
    what the mayor said about the bridge / What did the mayor say about the bridge?

Engineers insist that the steel cables are overdue.
    what engineers say about the steel cables / What do engineers say about the steel cables?

Police said the bridge would stay shut until June.
    what police said about the bridge / What did police say about the bridge?

Lopez said that tolls would not rise.
    what Lopez said about tolls / What did Lopez say about tolls?

Ferry fares have doubled since 2010, according to a new survey.
    what a new survey shows about ferry fares / What does a new survey show about ferry fares?

"Tolls work," said Peter Novak, a professor at Yale.
    what a professor at Yale said about tolls / What did a professor at Yale say about tolls?
"""

TENSE_AND_AGREEMENT = """
The company has bought a floating crane.
    what the company has bought / What has the company bought?

The council will build a second tunnel.
    what the council will build / What will the council build?

Residents want a quieter road.
    what residents want / What do residents want?

The company is planning to hire local welders.
    what the company is planning to do / What is the company planning to do?

The council is expected to raise the toll.
    what the council is expected to do / What is the council expected to do?
"""

NEGATION = """
The council won't sell the bridge.
    whether the council will sell the bridge / Will the council sell the bridge?

The company did not inspect the bridge.
    whether the company inspected the bridge / Did the company inspect the bridge?

The council did not sell the bridge because nobody wanted it.
    why the council did not sell the bridge / Why did the council not sell the bridge?
"""

PARTICLES_AND_PREPOSITIONS = """
The council ruled out a second tunnel.
    what the council ruled out / What did the council rule out?

Campaigners called for a public inquiry.
    what campaigners called for / What did campaigners call for?

The mayor was accused of hiding the invoices.
    what the mayor was accused of / What was the mayor accused of?
"""

QUANTITIES = """
About 300 workers were hired last year.
    how many workers were hired / How many workers were hired?

The company will cut 450 jobs.
    how many jobs the company will cut / How many jobs will the company cut?

The bridge cost $40 million.
    how much the bridge cost / How much did the bridge cost?
"""

CIRCUMSTANCES = """
The council closed the bridge because a cable had snapped.
    why the council closed the bridge / Why did the council close the bridge?

The bridge opened in 1932.
    when the bridge opened / When did the bridge open?

When the bridge closed, ferries doubled their fares.
    what happened when the bridge closed / What happened when the bridge closed?

The decision follows months of angry protests.
    what led up to the decision / What led up to the decision?
"""

SUBJECTS = """
The bridge was damaged by a barge.
    what happened to the bridge / What happened to the bridge?

The company is small but plans to open a second yard.
    what the company plans to do / What does the company plan to do?

The problem is a shortage of steel.
    what the problem is / What is the problem?

In 1987, the council tore the roof off a warehouse.
    what the council did in 1987 / What did the council do in 1987?

Lopez is an obvious partner for Northern Steel.
    about Lopez and Northern Steel / What is known about Lopez and Northern Steel?

The film tells the story of a lighthouse keeper.
    what the film is about / What is the film about?

The council didn’t inspect the bridge.
    whether the council inspected the bridge / Did the council inspect the bridge?

The deal is worth $40 million.
    how much the deal is worth / How much is the deal worth?

The bridge's cycle lane is popular.
    about the bridge's cycle lane / What is known about the bridge's cycle lane?
"""

TABLES = (
    REPORTED_SPEECH,
    TENSE_AND_AGREEMENT,
    NEGATION,
    PARTICLES_AND_PREPOSITIONS,
    QUANTITIES,
    CIRCUMSTANCES,
    SUBJECTS,
)


@pytest.mark.parametrize(("text", "clause", "question"), [c for t in TABLES for c in cases(t)])
def test_wording(ask, text, clause, question):
    asked = ask(text)
    assert (asked.teaser, asked.question) == (f"{OPENING} {clause}?", question)


@pytest.mark.parametrize(
    "text",
    [
        "We bought a floating crane.",
        "This caused a long delay.",
        "Other firms want a share of the work.",
        "The gadget uses a tiny laser.",
        "Mr Okafor said that it would rise.",
        "The QRTA bought a floating crane.",
        "Nobody wants a longer commute.",
        "The council almost sold the bridge.",
        "The mayor allegedly received a bribe.",
        "Will the council build a second tunnel?",
        "A view of the harbour at dawn.",
    ],
)
def test_asks_nothing_that_is_unclear_or_claims_too_much(ask, text):
    assert ask(text) is None


def test_a_pronoun_is_called_what_the_telling_calls_it(ask):
    text = "She said that tolls would not rise."
    assert ask(text).teaser == f"{OPENING} what she said about tolls?"
    resolved = ask(text, told="Anna Berg said that tolls would not rise.")
    assert resolved.teaser == f"{OPENING} what Anna Berg said about tolls?"
    assert ask(text, told="").teaser == f"{OPENING} what was said about tolls?"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("The mayor resigned in disgrace.", "What did the mayor do?"),
        ("In 1987, a storm tore the roof off a warehouse.", "What happened in 1987?"),
        ('"We are delighted," the mayor told reporters.', "What did the mayor say?"),
    ],
)
def test_a_teaser_that_would_name_nothing_gives_way(ask, text, question):
    assert (ask(text).question, ask(text).teaser) == (question, None)


def test_a_new_surname_is_given_in_full(ask):
    asked = ask("Mr Okafor said tolls would rise.", told="Daniel Okafor said tolls would rise.")
    assert asked.question == "What did Daniel Okafor say about tolls?"


def test_a_name_that_is_also_a_word_keeps_its_capital(ask):
    asked = ask("Price apologised for the delay.", heard="Fans boo as Price arrives late")
    assert asked.question == "What did Price apologise for?"


def test_half_a_list_is_never_the_subject(ask):
    asked = ask("Big lenders including Barclays, HSBC and Lloyds have raised their rates.")
    assert asked is None or "Barclays" not in asked.question


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Lopez finally found the net.", "what Lopez found"),
        ("Lopez praised the work in the last decade.", "when"),
        ("Many drivers see the bridge as an eyesore.", "how many"),
        ("The company called itself Bridgeworks.", "what the company did"),
        ("The judge ruled on a lawsuit that six families filed.", "ruled?"),
        ("The plan was already known from leaks, for example.", "known for"),
        ("Earlier Transport Secretary Ann Cole said that tolls would rise.", "earlier"),
        ("The team with the most wins is popular with cyclists.", "the team?"),
        ("The company works on behalf of thirty firms.", "works on"),
        ("The council may have sold the bridge, but it kept the tolls.", "may have"),
        ("Lopez claimed her third title.", "claimed"),
        ("Lopez stepped down on Friday.", "stepped?"),
    ],
)
def test_idioms_and_look_alikes_are_not_misread(ask, text, wrong):
    asked = ask(text)
    assert asked is None or wrong not in (asked.teaser or "")


def test_an_answer_already_heard_is_not_teased(ask):
    asked = ask("The company bought a crane.", heard="The company buys a crane")
    assert asked is None or "bought" not in (asked.teaser or "")


def test_a_death_toll_can_be_asked_for_but_is_not_teased(ask):
    asked = ask("Twelve passengers were killed.")
    assert (asked.question, asked.teaser) == ("How many passengers were killed?", None)


def test_a_report_of_deaths_is_offered_by_its_source(ask):
    assert ask("The bridge killed twelve passengers, police said.").teaser == (
        f"{OPENING} what police said about the bridge?"
    )


def test_a_death_is_no_cliffhanger(ask):
    asked = ask("The mayor was murdered at home.")
    assert asked is None or asked.teaser is None


@given(
    subject=st.sampled_from(["The company", "The council", "Investors"]),
    verb=st.sampled_from(["bought", "will buy", "had ordered", "may launch"]),
    answer=st.sampled_from(["a glass factory", "a new ferry", "an old warehouse"]),
)
def test_a_teaser_keeps_its_answer_back(ask, subject, verb, answer):
    teaser = ask(f"{subject} {verb} {answer}.").teaser
    assert teaser == f"{OPENING} what {subject.lower()} {verb}?"


PIECES = (
    "the The council he said not 's to be 12 , - \" ( because when Lopez bridge was by and ? \\"
)


@given(st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_a_question_or_none(ask, text):
    asked = ask(text)
    assert asked is None or (asked.question.endswith("?") and "  " not in asked.question)
