import random
from itertools import product

from graph.across.ties import Tie
from graph.reading.post_filter import Order, PostFilter
from tests.graph.builders import DAY, NOW, SPORT, ids, item, load, name, reading

PUBLISHERS = ["The Harbour Post", "Harbour Radio", "Northern Wire"]


def test_the_filter_gives_just_the_posts_that_meet_every_condition(store):
    pick = random.Random(7)
    posts = [
        reading(
            f"p{number}",
            *pick.sample(["Avon", "Brent", "Calder"], 2),
            tags=[SPORT] * pick.randrange(2),
            publisher=pick.choice(PUBLISHERS),
            published=NOW - number * DAY,
        )
        for number in range(30)
    ]
    load(store, *posts)
    with store.curator.edit("desk") as draft:
        draft.hide(["p3", "p4"])
    choices = product([(), (name("Avon").id,)], [None, NOW - 12 * DAY], [(), ("harbour",)], [0, 1])
    for topics, since, publishers, no_sport in choices:
        wanted = {"topics": topics, "since": since, "publishers": publishers}
        wanted["without_topics"] = (SPORT.id,) * no_sport
        fitting = [
            each.post.id
            for each in posts
            if each.post.id not in ("p3", "p4")
            and set(topics) <= {mention.topic.id for mention in each.mentions}
            and each.post.published >= (since or 0)
            and (not publishers or "Harbour" in each.post.publisher)
            and not (no_sport and each.tags)
        ]
        found = {
            order: ids(store.reader.stories.fitting(PostFilter(**wanted, order=order)))
            for order in Order
        }
        assert found[Order.NEWEST] == fitting == found[Order.OLDEST][::-1]
        assert sorted(found[Order.BEST]) == sorted(fitting)


def test_a_pinned_post_leads_those_that_fit_a_filter(embedded):
    load(embedded, *(reading(f"p{age}", "Avon", published=NOW - age * DAY) for age in range(4)))
    with embedded.curator.edit("desk") as draft:
        draft.pin(["p2", "p3"])
    recent = PostFilter(since=NOW - 2 * DAY)
    assert ids(embedded.reader.stories.fitting(recent)) == ["p2", "p0", "p1"]


def test_reports_of_the_same_days_and_things_are_one_event(embedded):
    load(
        embedded,
        reading("flood", "Avon", "Weir", title="Avon bursts weir", published=NOW - 90 * DAY),
        reading("again", "Avon", "Weir", title="Weir gives way", published=NOW - 89 * DAY),
        reading("fete", "Avon", "Regatta", title="Regatta opens", published=NOW - 89 * DAY),
        reading("repair", "Avon", "Weir", title="Weir reopens", published=NOW - DAY),
        reading("undated", "Avon", "Otters"),
    )
    wanted = PostFilter(topics=(name("Avon").id,))
    assert ids(embedded.reader.stories.events(wanted)) == ["flood", "repair", "fete"]
    with embedded.curator.edit("desk") as draft:
        draft.hide(["flood"])
    assert ids(embedded.reader.stories.events(wanted)) == ["again", "repair", "fete"]


def test_a_long_history_is_drawn_from_all_of_its_years(embedded):
    days = range(0, 1000, 4)
    load(embedded, *(reading(f"p{n}", "Avon", texts=[], published=NOW - n * DAY) for n in days))
    events = embedded.reader.stories.events(PostFilter(topics=(name("Avon").id,)))
    assert {(NOW - post.published) // (365 * DAY) for post in events} == {0, 1, 2}


def test_a_path_takes_the_least_crowded_bridge_and_never_a_shared_class(store):
    both = [("P31", "Q5"), ("P69", "Q10"), ("P463", "Q11")]
    students = [item(f"Q{100 + number}", "Student", ("P69", "Q10")) for number in range(20)]
    bridges = [item("Q5", "human"), item("Q10", "College"), item("Q11", "Quartet")]
    store.writer.store_items(
        [item("Q1", "Ann", *both), item("Q2", "Bo", *both), *bridges, *students]
    )
    stated = [path for path in store.reader.ties.paths("Q1", "Q2") if path[0].route]
    assert stated[0] == (Tie("Q1", "Q11", "P463"), Tie("Q11", "Q2", "~P463"))
    assert {path[0].end for path in stated} == {"Q10", "Q11"}


def test_co_stars_join_two_people_better_than_a_prize_that_both_have(store):
    people = [item("Q1", "Ann", ("P166", "Q9")), item("Q2", "Bo", ("P166", "Q9")), item("Q3", "Cy")]
    first = item("Q11", "Dawn", ("P161", "Q1"), ("P161", "Q3"))
    second = item("Q12", "Dusk", ("P161", "Q3"), ("P161", "Q2"))
    store.writer.store_items([*people, first, second, item("Q9", "Medal")])
    stated = [path for path in store.reader.ties.paths("Q1", "Q2") if path[0].route]
    assert [[tie.end for tie in path] for path in stated] == [
        ["Q11", "Q3", "Q12", "Q2"],
        ["Q9", "Q2"],
    ]


def test_a_long_history_keeps_its_busiest_days(embedded):
    quiet = [reading(f"p{n}", "Avon", texts=[], published=NOW - n * DAY) for n in range(0, 900, 5)]
    flood = {"title": "Avon bursts weir", "texts": [], "published": NOW - 402 * DAY}
    load(embedded, *quiet, *(reading(f"flood{n}", "Avon", "Weir", **flood) for n in range(4)))
    main = next(embedded.reader.stories.events(PostFilter(topics=(name("Avon").id,))))
    assert main.id.startswith("flood")


def test_words_can_be_sought_in_titles_alone(embedded):
    load(
        embedded,
        reading("about", title="Floods close the road", texts=["The road is shut."]),
        reading("passing", title="Singer tops chart", texts=["A flood appeal song fell."]),
    )
    fitting = embedded.reader.stories.fitting
    assert sorted(ids(fitting(PostFilter(words="flood")))) == ["about", "passing"]
    assert ids(fitting(PostFilter(words="flood", in_title="flood"))) == ["about"]
