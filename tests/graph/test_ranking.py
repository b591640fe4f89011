from hypothesis import given
from hypothesis import strategies as st

from graph.model import PostKind, Topic, TopicKind
from graph.names import plain_topic
from graph.ranking import job
from graph.ranking.compute import compute_ranking
from graph.ranking.entries import BEST_PER_KIND, RankingEntry
from graph.ranking.signatures import signature_of
from graph.storing.rows import to_json
from tests.graph.builders import (
    DAY,
    NOW,
    SPORT,
    best,
    contents,
    front,
    load,
    prose,
    reading,
    related,
)


def test_recent_news_leads_then_old_then_undated(store):
    crowd = [reading(f"crowd{n}", "Hub", published=NOW - 90 * DAY) for n in range(5)]
    load(
        store,
        *crowd,
        reading("today", "Alone", published=NOW - 3600),
        reading("undated", "Apart"),
        reading("misdated", "Aside", published=NOW + 900 * DAY),
    )
    assert front(store)[0] == "today"
    assert set(front(store)[-2:]) == {"undated", "misdated"}


def test_with_no_dates_well_connected_posts_lead(embedded):
    spokes = [reading(f"s{n}", f"T{n}") for n in range(3)]
    load(embedded, *spokes, reading("alone", "Apart"), reading("centre", "T0", "T1", "T2"))
    centre, spoke, alone = (embedded.reader.post(key).rank for key in ("centre", "s0", "alone"))
    assert centre > spoke > alone


def test_the_front_page_is_varied(embedded):
    same = [reading(f"same{n}", "Summit", published=NOW) for n in range(10)]
    others = [reading(f"other{n}", f"T{n}", published=NOW - 3600 * 5) for n in range(5)]
    load(embedded, *same, *others)
    assert sum(key.startswith("same") for key in front(embedded)[:6]) <= 2


def test_copies_are_one_story(store):
    text = prose("wire", 8)
    title = "Harbour bridge reopens after two years"
    load(
        store,
        reading("a", "Oslo", texts=text, title=title, published=NOW),
        reading("exact", "Oslo", texts=text),
        reading("trimmed", "Oslo", texts=[*text[:7], "An extra line."]),
        reading("bare", "Oslo", texts=[], kind=PostKind.HEADLINE, title=title, published=NOW - 60),
        reading("other", "Oslo"),
    )
    stories = {store.reader.post(key).story for key in ("a", "exact", "trimmed", "bare")}
    assert stories == {"a"}
    assert front(store) == best(store, "Oslo") == ["a", "other"]
    assert related(store, "exact") == [("other", "Oslo")]


def test_short_posts_that_differ_in_a_name_are_not_copies(embedded):
    line = "{} beat the holders in the cup final at the national stadium on Saturday."
    load(
        embedded,
        *(reading(team, texts=[line.format(team)]) for team in ("Rovers Town", "Old Athletic")),
    )
    assert len(front(embedded)) == 2


def test_a_hubs_best_posts_are_about_it(store):
    passing = [reading(f"p{n}", "A", "B", "C", "Oslo", published=NOW) for n in range(30)]
    load(store, *passing, reading("about", "Oslo", title="Oslo's mayor quits", published=NOW - DAY))
    assert best(store, "Oslo")[0] == "about"
    assert len(best(store, "Oslo")) == BEST_PER_KIND


def test_related_posts_share_something_worth_saying(embedded):
    vague = plain_topic("people", TopicKind.PHRASE)
    crowd = [reading(f"p{n}", "Europe", vague, tags=[SPORT]) for n in range(40)]
    load(embedded, *crowd, reading("a", "Europe", "Oslo"), reading("b", "Europe", "Oslo"))
    assert related(embedded, "p1") == []
    assert related(embedded, "a") == [("b", "Oslo")]
    assert embedded.reader.top_topics()[0].label == "Europe"


def test_a_passing_mention_links_posts_only_if_the_name_is_rare(embedded):
    def passing(key, label):
        return reading(key, *(f"{key} {n}" for n in range(6)), label)

    common = [passing(f"p{n}", "Radio One") for n in range(6)]
    load(embedded, *common, passing("a", "Ida Berg"), passing("b", "Ida Berg"))
    assert (related(embedded, "p0"), related(embedded, "a")) == ([], [("b", "Ida Berg")])


def test_a_common_noun_is_no_link_even_if_it_has_an_item(store):
    money, oil = Topic(id="Q1", label="money"), Topic(id="Q2", label="oil spill")
    load(store, reading("a", money, oil), reading("b", money), reading("c", oil))
    assert related(store, "a") == [("c", "oil spill")]
    assert store.reader.top_topics() == [oil]


def test_old_news_does_not_ride_on_fresh_news_past_last_months(embedded):
    load(
        embedded,
        reading("fresh", "Tax Office", published=NOW),
        reading("ancient", "Tax Office", published=NOW - 1800 * DAY),
        reading("month", "Apart", published=NOW - 30 * DAY),
    )
    assert front(embedded) == ["fresh", "month", "ancient"]


def test_posts_that_lose_listeners_sink(store):
    load(store, reading("a", "Oslo"), reading("b", "Oslo"))
    store.writer.set_engagement({"a": 0.5, "gone": 2})
    load(store, reading("a", "Oslo", texts=["Changed."]))
    assert front(store) == best(store, "Oslo") == ["b", "a"]


def test_a_long_list_keeps_its_order_and_leaves_out_what_is_hidden(embedded):
    load(embedded, *(reading(f"p{n}", f"T{n}") for n in range(60)))
    before = front(embedded)
    with embedded.curator.edit("desk") as draft:
        draft.hide(before[40])
    assert len(before) == 60
    assert front(embedded) == before[:40] + before[41:]


def test_ranking_in_another_process_gives_the_same_graph(embedded, monkeypatch):
    load(embedded, *(reading(f"p{n}", f"T{n % 4}", f"U{n % 5}") for n in range(30)))
    before = contents(embedded)
    monkeypatch.setattr(job, "OWN_PROCESS_ABOVE", 0)
    with embedded.changes.begin() as change:
        change.touch("posts")
    embedded.writer.rank(NOW)
    assert contents(embedded) == before


entries = st.builds(
    lambda words, published, links: RankingEntry(
        "", "article", published, to_json(links), signature_of(reading(words)), None, None
    ),
    st.sampled_from("abcdefgh"),
    st.none() | st.integers(-NOW, 2 * NOW),
    st.dictionaries(st.sampled_from("VWXYZ"), st.floats(0.01, 1)).map(lambda d: list(d.items())),
)


@given(st.lists(entries, max_size=12), st.randoms())
def test_any_ranking_is_sound_and_independent_of_order(posts, random):
    posts = [post._replace(id=f"p{n}") for n, post in enumerate(posts)]
    ranking = compute_ranking(posts, {}, NOW)
    assert ranking == compute_ranking(random.sample(posts, len(posts)), {}, NOW)
    assert all(ranking.ranks[post.id] > 0 for post in posts)
    assert len(set(ranking.stories.values())) == len({post.signature for post in posts})
    for post, others in ranking.related.items():
        stories = [ranking.stories[key] for key in (post, *(other for other, _ in others))]
        assert len(set(stories)) == len(stories)
