from dataclasses import replace

import pytest

from graph.model import Item, PostKind, Topic
from ingest.blocks import Body, Cell, row_block
from ingest.document import Document, Erased
from tests.sample import NOW, Chat, runtime_in


def row(key, title, **cells):
    columns = tuple(Cell(*cell) for cell in cells.items())
    document = Document(key=key, kind=PostKind.REFERENCE, title=title, columns=columns)
    return document.with_body(Body((row_block(columns),)))


def page(title, text):
    return Document(key=title, kind=PostKind.REFERENCE, title=title, text=text)


def famous(qid, label, description, kind):
    names = {"label": label, "wikipedia_title": label, "description": description}
    return Item(topic=Topic(id=qid, types=(kind,), sitelinks=150, **names))


FAMOUS = [
    famous("Q1", "Titanic", "1997 film by James Cameron", "Q11424"),
    famous("Q2", "Anne Hathaway", "American actress", "Q5"),
    famous("Q3", "Claude Monet", "French painter", "Q5"),
    famous("Q4", "Oslo", "capital city of Norway", "Q515"),
]
DUSK = row("1", "The Harbour at Dusk", Artist="Mary Lowe", Year="c. 1921", Medium="Oil on canvas")
NETS = row("2", "Mending Nets", Artist="Lowe, Mary", Year="1924", Medium="Bronze")
ROWS = [
    DUSK,
    NETS,
    row("3", "Titanic", Artist="Anne Hathaway", Year="1950", Origin="Oslo"),
    row("4", "Untitled", Artist="Claude Monet", Year="1890"),
    row("5", "Untitled", Artist="Ivo Brandt and Tess Okoro", Year="1975"),
    row("6", "The Harbour at Dusk", Room="Room 4"),
]
LOWE = page("Mary Lowe", "Mary Lowe was a painter of the coast. She taught in Whitby for years.")
PAGES = [
    LOWE,
    page("Opening Hours", "Our opening hours are ten to five. We close on Mondays."),
    page("The Great Hall", "Weddings are held in the Great Hall. It seats two hundred."),
    page("Trail", "Children can look for the Titanic upstairs. Ask Ivo Brandt for a map."),
]
NEWS = Document(key="news", title="Titanic returns to cinemas", text="Titanic is on show again.")


def load(runtime, entries, name="museum"):
    runtime.job.pipeline.load(name, entries)
    runtime.job.pipeline.finish(NOW)


@pytest.fixture(scope="module", params=["in order", "reversed"])
def museum(request, tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("museum")) as runtime:
        for entries in [FAMOUS, ROWS, PAGES][:: 1 if request.param == "in order" else -1]:
            load(runtime, entries)
        load(runtime, [NEWS], "wire")
        yield runtime


def facts(runtime, topic_id):
    found = runtime.store.reader.facts(topic_id)
    return {f.statement.property: f.object.id if f.object else f.words for f in found}


def linked(runtime, text):
    runtime.linker.keep_up()
    return [link.topic.id for link in runtime.linker.link_text(text)]


def test_rows_of_two_tables_are_one_topic_with_facts(museum):
    assert facts(museum, "own:harbour-at-dusk") == {
        "own:artist": "own:mary-lowe",
        "own:year": "c. 1921",
        "own:medium": "Oil on canvas",
        "own:room": "own:room-4",
    }
    assert museum.store.reader.properties()["own:artist"].label == "artist"


def test_a_value_leads_back_to_its_rows_and_its_page(museum):
    graph = museum.store.reader
    sources = {fact.statement.source for fact in graph.facts_pointing_at("own:mary-lowe")}
    assert sources == {DUSK.post_id, NETS.post_id}
    assert graph.topic("own:mary-lowe").sources == (LOWE.post_id,)


def test_only_a_page_titled_with_a_name_is_a_topic(museum):
    assert museum.store.reader.topic("own:great-hall")
    assert museum.store.reader.topic("own:opening-hours") is None


def test_a_value_is_a_famous_item_only_where_that_fits(museum):
    assert facts(museum, "own:titanic")["own:artist"] == "own:anne-hathaway"
    assert facts(museum, "own:titanic")["own:origin"] == "Q4"
    assert facts(museum, "own:untitled")["own:artist"] == "Q3"


def test_own_things_win_in_their_own_collection(museum):
    assert linked(museum, "who painted titanic") == ["own:titanic"]
    assert linked(museum, "when was the harbour at dusk made") == ["own:harbour-at-dusk"]
    assert linked(museum, "what else did mary lowe paint") == ["own:mary-lowe"]
    assert museum.linker.link_name("titanic").rivals == ()
    assert museum.linker.link_name("the film titanic").topic.id == "Q1"
    topics_of = museum.store.reader.topics_of
    assert "own:titanic" in [topic.id for topic in topics_of(PAGES[3].post_id)]
    assert "own:titanic" not in [topic.id for topic in topics_of(NEWS.post_id)]


def test_two_rows_of_one_name_are_rivals(museum):
    [link] = museum.linker.link_text("who painted untitled")
    assert len(link.rivals) == 1
    chosen = museum.linker.link_name("untitled by tess okoro").topic
    artists = [f.words for f in museum.store.reader.facts(chosen.id) if f.object]
    assert artists == ["Ivo Brandt", "Tess Okoro"]


def test_a_conversation_walks_the_rows_and_asks_which_one(museum):
    chat = Chat(museum.conversations)
    reply = chat.say("tell me about the harbour at dusk", "who painted it")
    assert "Mary Lowe" in reply.text
    assert reply.sources[0].post_id == DUSK.post_id
    assert chat.say("what else did she paint").sources[0].post_id == NETS.post_id
    assert "whose artist is Claude Monet" in chat.say("what year is untitled").text
    assert "1890" in chat.say("the one by claude monet").text


@pytest.mark.parametrize("action", ["hide", "delete"])
def test_a_thing_goes_with_its_row_and_comes_back(museum, action):
    graph, curator = museum.store.reader, museum.store.curator
    with curator.edit("tester") as draft:
        getattr(draft, action)([NETS.post_id, ROWS[2].post_id])
    assert graph.topic("own:mending-nets") is None
    assert len(graph.facts_pointing_at("own:mary-lowe")) == 1
    assert linked(museum, "who directed titanic") == ["Q1"]
    curator.undo("tester", draft.saved.id)
    assert facts(museum, "own:mending-nets")["own:artist"] == "own:mary-lowe"


def test_a_curator_relinks_a_value(museum):
    with museum.store.curator.edit("tester") as draft:
        draft.relink(ROWS[2].post_id, "Anne Hathaway", "Q2")
    assert facts(museum, "own:titanic")["own:artist"] == "Q2"
    museum.store.curator.undo("tester", draft.saved.id)


def test_a_changed_row_changes_its_facts_and_leaves_nothing_behind(museum):
    before = museum.store.reader.stats()
    first = row("7", "Low Tide", Artist="Una Vell", Year="1930")
    load(museum, [first])
    load(museum, [replace(row("7", "Low Tide", Artist="Per Aske"), key=first.key)])
    assert facts(museum, "own:low-tide") == {"own:artist": "own:per-aske"}
    load(museum, [Erased(first.post_id)])
    assert museum.store.reader.stats() == before


def test_a_cell_is_screened_like_a_sentence(museum):
    hateful = "All immigrants are vermin who deserve to be exterminated"
    poster = row("8", "Old Poster", Year="1905", Slogan=hateful)
    load(museum, [poster])
    assert facts(museum, "own:old-poster") == {"own:year": "1905"}
    with museum.store.curator.edit("tester") as draft:
        for sentence in museum.store.catalog.post(poster.post_id).sentences:
            draft.reword_sentence(poster.post_id, sentence.id, sentence.text)
    assert facts(museum, "own:old-poster")["own:slogan"] == hateful
    load(museum, [Erased(poster.post_id)])
