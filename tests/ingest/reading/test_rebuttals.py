import pytest

from graph.model import PostKind, SentenceForm
from ingest.blocks import Block, Body
from ingest.document import Document
from ingest.reading.reader import read_documents
from tests.ingest.reading.disputed import STORIES

FILLER = "The town lies on the coast road and has about nine thousand people."

# A title, then sentences. [n] marks a claim that sentence n, counted from 0, must go with.
ARTICLES = [
    (
        "Fact check: the ferry is not for sale",
        "[3] A message passed around this week makes two claims about the ferry.",
        "[3] The ferry has been sold to a foreign buyer.",
        "[3] Fares will triple in June.",
        "Neither claim is true.",
        "The council still owns the boat.",
    ),
    (
        "No, the reservoir was not drained",
        "[2] A viral video claims that the reservoir was drained overnight.",
        "[2] Thousands of fish were left to die on the mud.",
        "That never happened.",
    ),
    (
        "Treasurer in court",
        "[2] Ana Reyes is accused of taking money from the rowing club.",
        FILLER,
        "Reyes has pleaded not guilty.",
        "[2] She allegedly moved the money to an account that Reyes had opened abroad.",
    ),
    (
        "Row over the quarry",
        "[2] Residents said the quarry had polluted the river with diesel.",
        FILLER,
        "The owner denied that the quarry had polluted the river.",
    ),
    (
        "School rumour",
        "[1] The head teacher was sacked on the spot, according to a parents' group.",
        "A governor called the report a fabrication.",
    ),
    (
        "Is the pier closing?",
        "[1] Claim: the pier will be pulled down in spring.",
        "Verdict: false.",
    ),
    (
        "Tap water",
        "[1] Posts on social media say the tap water contains lead.",
        "There is no evidence for this.",
    ),
    (
        "Mayor stays",
        "[1] A blog claimed that the mayor had resigned over the budget.",
        "In fact, she is on holiday.",
    ),
    (
        "New library opens",
        "[2] The library holds 90,000 books and cost two years of work.",
        FILLER,
        "Correction: the library holds 9,000 books, not 90,000.",
    ),
    # Nothing is rebutted in these.
    (
        "Library mended",
        "The library holds 9,000 books and cost two years of work.",
        "An earlier version of this story said the library holds 90,000 books.",
    ),
    (
        "Rovers draw",
        "The coach said Rovers deserved to win the match.",
        "A late save denied them a victory.",
    ),
    ("Visa row", "The singer said she had applied in May.", "She was denied a visa."),
    (
        "Sale talk",
        "Reports suggest that the mill will be sold.",
        "The owner would not confirm or deny the reports.",
    ),
    ("Bus cuts", "The council said the night bus will end.", "It is wrong to cut the service."),
]


@pytest.fixture(scope="module")
def readings(models):
    documents = [
        Document(key=title, title=title, text="\n".join(line.split("] ")[-1] for line in lines))
        for title, *lines in ARTICLES
    ]
    return {reading.post.title: reading for reading in read_documents(documents, models)}


@pytest.mark.parametrize("article", ARTICLES, ids=lambda article: article[0])
def test_each_claim_is_tied_to_its_rebuttal(readings, article):
    title, *lines = article
    expected = [int(line[1]) if line.startswith("[") else None for line in lines]
    assert [sentence.rebutted_by for sentence in readings[title].sentences] == expected


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.split("\n")[1].strip(" !-"))
def test_no_claim_or_headline_is_left_unanswered(models, story):
    marked = [line.strip() for line in story.strip().split("\n")]
    title, *lines = (line.lstrip("!=- ") for line in marked)
    (reading,) = read_documents([Document(key="k", title=title, text="\n".join(lines))], models)
    ties = [reading.post.title_rebutted_by, *(each.rebutted_by for each in reading.sentences)]
    for line, tie in zip(marked, ties, strict=True):
        if line[0] in "!-":
            assert (tie is not None and marked[tie + 1][0]) == (line[0] == "!" and "="), line


def test_no_summary_or_teaser_holds_a_claim_alone(readings):
    for reading in readings.values():
        for claim in (each for each in reading.sentences if each.rebutted_by is not None):
            assert claim.teaser is None
            assert not claim.in_summary or reading.sentences[claim.rebutted_by].in_summary


@pytest.mark.parametrize("kind", [PostKind.ARTICLE, PostKind.REFERENCE])
def test_what_stands_under_a_heading_of_claims_goes_with_the_verdict(models, kind):
    blocks = [
        Block(text="Claim", form=SentenceForm.HEADING, level=2),
        Block(text="The lighthouse lamp burns whale oil to this day."),
        Block(text="Verdict", form=SentenceForm.HEADING, level=2),
        Block(text="The lamp has been electric since 1931."),
    ]
    page = Document(key="lamp", kind=kind, title="The lamp").with_body(Body(tuple(blocks)))
    (reading,) = read_documents([page], models)
    assert [sentence.rebutted_by for sentence in reading.sentences] == [None, 3, None, None]


def test_a_manual_denies_nothing(models):
    text = "The server reports that the key is wrong. This message is false on old clients."
    page = Document(key="keys", kind=PostKind.REFERENCE, title="Keys", text=text)
    (reading,) = read_documents([page], models)
    assert [sentence.rebutted_by for sentence in reading.sentences] == [None, None]
