import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import Mention, Post, PostKind, Topic, TopicKind
from language.linking.build import build_tables
from language.linking.index import NameIndex, open_index
from language.linking.mentions import link_mentions
from language.linking.naming import read_name, rivals_of, with_names_respelt
from language.linking.running_text import find_links


def item(qid, label, description, sitelinks, kind="", title=None, aliases=()):
    return Topic(
        id=qid,
        label=label,
        description=description,
        sitelinks=sitelinks,
        types=tuple(kind.split()),
        wikipedia_title=title or label,
        aliases=aliases,
    )


ITEMS = [
    item("Q1", "Agatha Christie", "English crime writer (1890–1976)", 160, "Q5"),
    item("Q2", "Rebecca", "1938 novel by Daphne du Maurier", 40, "Q7725634", "Rebecca (novel)"),
    item("Q3", "Rebecca", "1940 film by Alfred Hitchcock", 55, "Q11424", "Rebecca (1940 film)"),
    item("Q4", "Berlin", "capital of Germany", 290, "Q515"),
    item("Q5", "Berlin", "town in Maryland", 20, "Q3957", "Berlin, Maryland"),
    item("Q6", "Up", "2009 animated film", 90, "Q11424", "Up (2009 film)"),
    item("Q7", "Yes", "English rock band", 70, "Q215380", "Yes (band)"),
    item("Q8", "Help!", "1965 album by the Beatles", 50, "Q482994"),
    item("Q9", "John Smith", "English explorer (1580–1631)", 50, "Q5", "John Smith (explorer)"),
    item("Q10", "otter", "aquatic mammal", 100, title="Otter"),
    item("Q11", "Norway", "country in Northern Europe", 330, "Q6256"),
    item("Q12", "Edvard Munch", "Norwegian painter", 130, "Q5"),
    item("Q13", "Springfield", "capital of Illinois", 90, "Q515", "Springfield, Illinois"),
    item("Q14", "Springfield", "city in Massachusetts", 80, "Q515", "Springfield, Massachusetts"),
    item("Q15", "Beyoncé", "American singer", None, "Q5"),
    item("Q16", "Beyoncé", "2013 album by Beyoncé", 30, "Q482994", "Beyoncé (album)"),
    item("Q17", "Norway", "Wikimedia disambiguation page", 400, "Q4167410"),
    item("Q30", "United States", "country in North America", 400, "Q6256"),
    item("Q31", "United States Senate", "legislature of the United States", 90),
    item("Q32", "Senate of Italy", "legislature of Italy", 100, aliases=("Senate",)),
    item("Q33", "Italy", "country in Southern Europe", 380, "Q6256"),
    item("Q34", "Chicago", "city in the United States", 250, "Q515"),
    item("Q35", "Federal Aviation Administration", "government agency", 30, aliases=("FAA",)),
    item("Q36", "FAA", "2019 television series", 16, "Q5398426", "FAA (TV series)"),
    item("Q37", "Virginia", "state of the United States", 200, "Q35657", aliases=("Va.",)),
    item("Q38", "Walrussy", "1983 film", 70, "Q11424"),
    item("Q39", "Michael Faraday", "English scientist", 150, "Q5"),
    item("Q40", "Serena Williams", "American tennis player", 48, "Q5"),
]
EDGES = [("Q12", "P27", "Q11")]


@pytest.fixture(scope="module")
def index():
    return NameIndex(build_tables(ITEMS, EDGES))


def linked(index, text, context=()):
    return [(link.text, link.topic.id) for link in find_links(index, text, context)]


def named(index, words, context=()):
    meanings = read_name(index, words, context)
    return [meanings[0].topic.id, *(t.id for t in rivals_of(meanings[0], meanings))]


def mentioned(index, *mentions, title="A report"):
    post = Post(id="p", kind=PostKind.ARTICLE, title=title)
    found = [Mention(text=text, role=role, weight=1) for text, role in mentions]
    return [mention.topic.id for mention in link_mentions(index, post, found)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where did agatha christie live", [("agatha christie", "Q1")]),
        ("what was agatha christie's first book", [("agatha christie", "Q1")]),
        ("where did agatha cristie live", [("agatha cristie", "Q1")]),
        ("Did Edvard Munch visit Berlin?", [("Edvard Munch", "Q12"), ("Berlin", "Q4")]),
    ],
)
def test_names_are_found_in_running_text(index, text, expected):
    assert linked(index, text) == expected


@pytest.mark.parametrize("text", ["yes", "help", "look it up", "yes please help me", "what's up"])
def test_common_words_are_just_words(index, text):
    assert linked(index, text) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("agetha christie", ["Q1"]),
        ("mikel faraday", ["Q39"]),
        ("serena", ["Q40"]),
        ("rebecca", ["Q3", "Q2"]),
        ("the novel rebecca", ["Q2"]),
        ("rebecca the movie", ["Q3"]),
        ("rebecca by daphne du maurier", ["Q2"]),
        ("berlin", ["Q4"]),
        ("berlin maryland", ["Q5"]),
        ("otters", ["Q10"]),
        ("munch", ["Q12"]),
        ("norwegian", ["Q11"]),
        ("up", ["Q6"]),
    ],
)
def test_a_name_has_rivals_only_when_nothing_settles_it(index, words, expected):
    assert named(index, words) == expected


def test_the_conversation_settles_a_name(index):
    assert named(index, "rebecca", context=["Q2"]) == ["Q2"]


def test_missing_sitelinks_do_not_make_an_item_obscure(index):
    assert named(index, "beyonce") == ["Q15"]
    assert mentioned(index, ("Beyoncé", "PERSON")) == ["Q15"]


def test_a_stranger_is_not_fused_with_a_namesake(index):
    found = mentioned(index, ("John Smith", "PERSON"), ("Springfield", "GPE"))
    assert found == ["name:john-smith", "name:springfield"]


def test_other_names_in_a_post_settle_a_place(index):
    assert mentioned(index, ("Springfield", "GPE"), ("Illinois", "GPE"))[0] == "Q13"


@pytest.mark.parametrize(
    ("place", "expected"), [("Chicago", "Q31"), ("Italy", "Q32"), ("Norway", "name:senate")]
)
def test_a_national_body_is_that_of_the_country_in_the_post(index, place, expected):
    assert mentioned(index, ("Senate", "ORG"), (place, "GPE"))[0] == expected


@pytest.mark.parametrize(("words", "expected"), [("FAA", "Q35"), ("Senate", "Q31")])
def test_a_short_name_means_the_same_in_a_post_and_an_utterance(index, words, expected):
    assert mentioned(index, (words, "ORG")) == [expected]
    assert named(index, words.lower())[0] == expected


def test_part_of_a_name_in_the_headline_stands_for_the_whole(index):
    title = "Lost Edvard Munch Sketch Found"
    assert mentioned(index, ("Edvard", "MISC"), title=title) == ["Q12"]


def test_a_main_figure_is_not_taken_for_a_relative():
    famous = item(
        "Q1", "Nelson Mandela", "president of South Africa", 260, "Q5", None, ("Mandela",)
    )
    relative = item("Q2", "Zindzi Mandela", "diplomat", 20, "Q5")
    found = [
        Mention(text="Mandela", role="PERSON", weight=1),
        Mention(text="Zindzi Mandela", role="PERSON", weight=0.3),
    ]
    post = Post(id="p", kind=PostKind.ARTICLE, title="A report")
    linked = link_mentions(NameIndex(build_tables([famous, relative], [])), post, found)
    assert [mention.topic.id for mention in linked] == ["Q1", "Q2"]


def test_two_letters_must_be_the_initials_of_their_item(index):
    assert mentioned(index, ("VA", "ORG"), ("Chicago", "GPE"))[0] == "name:va"


def test_a_surname_follows_the_full_name_in_its_post(index):
    found = mentioned(index, ("Christie", "PERSON"), ("Linford Christie", "PERSON"))
    assert found == ["name:linford-christie"] * 2


def test_a_phrase_is_the_thing_and_not_the_title(index):
    assert mentioned(index, ("otters", "phrase"), ("help", "phrase")) == ["Q10", "phrase:help"]


def test_a_disambiguation_page_is_no_meaning(index):
    assert mentioned(index, ("Norway", "GPE")) == ["Q11"]


def test_an_empty_graph_links_nothing():
    empty = NameIndex(build_tables([], []))
    assert linked(empty, "who was agatha christie") == []
    assert mentioned(empty, ("Berlin", "GPE")) == ["name:berlin"]


def test_the_index_is_built_once_for_each_version(tmp_path):
    builds = []

    def build():
        builds.append(1)
        return build_tables(ITEMS, EDGES)

    for version in ("a", "a", "b"):
        assert open_index(tmp_path, version, build).meanings("norway")[0].topic == ITEMS[10]
    assert len(builds) == 2
    assert len(list(tmp_path.glob("*.npz"))) == 1


def test_a_torn_index_is_rebuilt(tmp_path):
    open_index(tmp_path, "a", lambda: build_tables(ITEMS, EDGES))
    (saved,) = tmp_path.glob("*.npz")
    saved.write_bytes(saved.read_bytes()[:500])
    assert open_index(tmp_path, "a", lambda: build_tables(ITEMS, EDGES)).meanings("berlin")


_WORDS = st.sampled_from([*(topic.label for topic in ITEMS), "the", "'s", "U.S.", "&", "İ", "ﬁ"])


@given(st.lists(_WORDS | st.text(max_size=6), max_size=12).map(" ".join))
def test_links_lie_in_the_text_and_never_overlap(index, text):
    end = 0
    for link in find_links(index, text):
        assert end <= link.start < link.end
        assert text[link.start : link.end] == link.text
        end = link.end


def test_articles_and_utterances_reach_the_same_topics(sample):
    graph = sample.store.reader
    topics = {
        topic for post in graph.front_page([PostKind.ARTICLE]) for topic in graph.topics_of(post.id)
    }
    names = [topic for topic in topics if topic.kind is TopicKind.NAME and " " in topic.label]
    assert names
    same = [sample.linker.link_name(topic.label.lower(), [topic.id]) for topic in names]
    assert [link and link.topic.id for link in same] == [topic.id for topic in names]


@pytest.mark.parametrize("words", ["walruses", "michelle faraday", "peter faraday"])
def test_a_real_word_or_another_persons_name_is_no_slip(index, words):
    assert read_name(index, words, ()) == []


def test_a_name_spelled_by_ear_is_put_right_in_a_question(index):
    assert (
        with_names_respelt(index, "was mikel faraday's dad rich")
        == "was michael faraday's dad rich"
    )
