import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import Comment, PostKind, Reading, Topic
from ingest.document import Document, Failed, Skipped
from ingest.reading import reader
from ingest.reading.comments import place_comments
from ingest.reading.reader import MAX_TEXT, read_documents

TITLE = "Oslo Harbour Reopens After Winter Storms - Coast Courier"
PARAGRAPHS = [
    "OSLO (Reuters) - Oslo harbour has reopened after winter storms.",
    "Ferries sailed again on Monday, nine days after waves tore through the main pier in Oslo.",
    "Advertisement",
    "Harbour director Maria Lindqvist said repairs to the pier had cost 40 million kroner.",
    "She said divers had worked through the night to clear wreckage from the channel.",
    "But the Norwegian Coastal Administration (NCA) warned that two cranes remain unsafe.",
    '"The cranes could fall in any strong wind," an NCA engineer told the Coast Courier.',
    "Insurers expect claims from about 200 boat owners before the end of spring.",
    "Lindqvist's office has asked parliament for money to build a higher sea wall.",
    "Scientists link the rising number of severe gales to climate change.",
    "The city will publish a plan for adapting its ferries to climate change in June.",
]
ARTICLE = "\n".join(PARAGRAPHS)


@pytest.fixture(scope="module")
def read(models):
    return lambda **fields: read_documents([Document(key="k", where="here", **fields)], models)[0]


@pytest.fixture(scope="module")
def article(read):
    return read(title=TITLE, text=ARTICLE, publisher="Coast Courier")


def chain(reading):
    told = [sentence for sentence in reading.sentences if sentence.step is not None]
    return sorted(told, key=lambda sentence: sentence.step)


def topics(reading):
    return {mention.text: mention for mention in reading.mentions}


def test_every_clean_sentence_is_kept_verbatim(article):
    assert article.post.title == "Oslo Harbour Reopens After Winter Storms"
    assert [sentence.position for sentence in article.sentences] == list(range(10))
    assert all(sentence.quote in ARTICLE for sentence in article.sentences)
    assert sum(sentence.in_summary for sentence in article.sentences) == 3


def test_the_chain_skips_a_lead_that_restates_the_headline(article):
    told = chain(article)
    assert told[0].text.startswith("Ferries sailed again")
    assert 5 <= len(told) <= 7
    assert not any(sentence.text.startswith(("She ", "But ")) for sentence in told)
    assert any(sentence.teaser for sentence in told)


def test_a_lead_that_points_within_itself_opens_the_chain(read):
    lead = "Gales closed three northern ports on Sunday, and this could delay food deliveries."
    reading = read(title=TITLE, text="\n".join([lead, *PARAGRAPHS[1:]]))
    assert chain(reading)[0].text == lead


def test_a_president_is_not_merged_with_a_relative(read):
    text = (
        "President Moreno toured the flooded valley on Friday.\n"
        "Moreno promised money for new dykes before the winter.\n"
        "Her brother, the painter Carlos Moreno, lost his studio in the flood."
    )
    found = topics(read(title="Moreno visits flood victims", text=text))
    assert found["Moreno"].weight == 1


def test_no_teaser_is_offered_twice(article):
    teasers = [sentence.teaser for sentence in chain(article) if sentence.teaser]
    assert len(teasers) == len(set(teasers)) > 1


def test_a_short_article_is_told_without_gaps(read):
    reading = read(title=TITLE, text="\n".join(PARAGRAPHS[1:9]))
    assert chain(reading) == list(reading.sentences)


def test_part_of_a_name_is_no_topic(read):
    text = "Lionel Messi scored twice in Miami. Striker Jamie Vardy watched the game."
    found = topics(read(title="Lionel Messi wins again", text=text))
    assert {"Lionel Messi", "Jamie Vardy"} <= set(found)
    assert "Lionel" not in found


def test_a_pronoun_is_named(read):
    reading = read(text="\n".join(PARAGRAPHS[3:5]))
    assert chain(reading)[1].text.startswith("Maria Lindqvist said divers")
    assert chain(reading)[1].quote.startswith("She said")
    assert chain(reading)[1].standalone


def test_names_are_merged_and_junk_is_left_out(article):
    found = topics(article)
    assert {"Oslo", "Maria Lindqvist", "Norwegian Coastal Administration"} <= set(found)
    assert not {"Lindqvist", "NCA", "Monday", "Coast Courier", "Reuters", "Winter Storms"} & set(
        found
    )
    assert found["Maria Lindqvist"].role == "PERSON"
    assert {2, 7} <= set(found["Maria Lindqvist"].subject_of)
    assert found["Oslo"].subject_of in ((), (0,))
    assert found["Oslo"].weight > found["Norwegian Coastal Administration"].weight


def test_without_a_title_the_chain_starts_with_the_lead(read):
    reading = read(text=ARTICLE)
    assert reading.post.title is None
    assert chain(reading)[0].text == "Oslo harbour has reopened after winter storms."


@pytest.mark.parametrize(
    "text", ["Ferries sailed again on Monday.", "ferries sailed again on monday", "It took a week."]
)
def test_an_article_of_one_sentence_is_told(read, text):
    assert [sentence.quote for sentence in chain(read(title="Port reopens", text=text))] == [text]


def test_a_headline_post_keeps_only_whole_sentences(read):
    text = "Ferries sailed again on Monday. The harbour director said that the repairs had…"
    reading = read(kind=PostKind.HEADLINE, title="Port reopens", text=text)
    assert [sentence.text for sentence in reading.sentences] == ["Ferries sailed again on Monday."]


def test_an_article_with_only_a_title_is_a_headline(read):
    assert read(title="Port reopens", text="Advertisement").post.kind is PostKind.HEADLINE


def test_a_writers_own_voice_is_marked(read):
    text = "I sailed from Oslo to Bergen last winter.\nMy boat lost a mast in the first gale."
    assert all("author" in sentence.text for sentence in chain(read(title="At sea", text=text)))


def test_a_joke_is_told_whole_and_in_order(read):
    text = "Why do dogs avoid banks? Simple.\nThey dislike the interest rates."
    reading = read(kind=PostKind.JOKE, text=text)
    assert " ".join(sentence.text for sentence in chain(reading)) == text.replace("\n", " ")
    assert {"dog", "interest rate"} <= set(topics(reading))
    assert "rate" not in topics(reading)


def test_an_encyclopedia_post_is_tagged_with_its_item(read):
    text = "Tver (Russian: Тверь) is a city in Russia. It lies on the Volga."
    reading = read(kind=PostKind.ENCYCLOPEDIA, title="Tver", text=text, about="Q1")
    assert reading.tags == (Topic(id="Q1", label="Tver"),)
    assert [(sentence.text, sentence.standalone) for sentence in chain(reading)] == [
        ("Tver is a city in Russia.", True),
        ("It lies on the Volga.", False),
    ]


@pytest.mark.parametrize(
    ("category", "title", "tags"),
    [
        ("Tech", "Port reopens", ["technology"]),
        ("misc", "Striker and goalkeeper miss cup match", ["sport"]),
        (None, "Port reopens", []),
    ],
)
def test_categories(read, category, title, tags):
    assert [tag.label for tag in read(title=title, category=category).tags] == tags


def test_one_unsayable_sentence_does_not_hold_an_article(read):
    reading = read(title=TITLE, text=f'{ARTICLE}\n"It was a fucking mess," one sailor said.')
    assert reading.held is None
    assert len(reading.sentences) == 10


def test_comments_find_their_sentences(article):
    texts = ["Those divers deserve a medal for clearing that wreckage.", "Good news!", "Fuck this."]
    comments = [Comment(id=text, text=text, attribution="a reader") for text in texts]
    placed = place_comments(comments, article.post.title, article.sentences)
    assert [comment.position for comment in placed] == [3, None]


def test_refusals_name_their_cause(read):
    assert read(title="Hafen nach dem Sturm wieder geöffnet") == Skipped("here", "not English")
    assert read(text=" \n") == Skipped("here", "no readable text")
    refused = read(text="a" * (MAX_TEXT + 1))
    assert isinstance(refused, Failed)
    assert "500,000" in refused.cause


def test_sentence_ids_survive_an_edit_elsewhere(read, article):
    edited = read(title=TITLE, text=f"A new first line was added to the story.\n{ARTICLE}")
    assert {s.id for s in article.sentences} < {s.id for s in edited.sentences}


def test_neighbours_in_a_batch_change_nothing(models, article):
    documents = [
        Document(key="fact", kind=PostKind.FACT, text="Otters in Scotland hold hands."),
        Document(key="empty"),
        Document(key="k", title=TITLE, text=ARTICLE, publisher="Coast Courier"),
    ]
    assert read_documents(documents, models)[2] == article


@given(
    parts=st.lists(st.sampled_from(PARAGRAPHS) | st.text(max_size=30), max_size=8),
    separator=st.sampled_from([" ", "\n"]),
    title=st.none() | st.just(TITLE) | st.text(max_size=30),
    kind=st.sampled_from(PostKind),
)
def test_any_text_reads_to_a_sound_result(read, parts, separator, title, kind):
    result = read(kind=kind, title=title, text=separator.join(parts))
    assert not isinstance(result, Failed)
    if isinstance(result, Reading):
        told = chain(result)
        assert [sentence.step for sentence in told] == list(range(len(told)))
        assert told == sorted(told, key=lambda sentence: sentence.position)
        assert len({sentence.id for sentence in result.sentences}) == len(result.sentences)
        assert all(0 < mention.weight <= 1 for mention in result.mentions)


def test_a_text_that_breaks_the_parser_fails_alone(models, monkeypatch):
    tag = reader.tag

    def fragile(texts, models):
        if any("gremlin" in text.lower() for text in texts):
            raise ValueError("broken")
        return tag(texts, models)

    monkeypatch.setattr(reader, "tag", fragile)
    documents = [
        Document(key=title, where=title, title=title, text=ARTICLE)
        for title in (TITLE, "Gremlin Seen in Oslo Harbour")
    ]
    assert [type(each) for each in read_documents(documents, models)] == [Reading, Failed]
