"""Finding passages that may be said, by any of a query's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from graph.across.stories import DEEPEST
from graph.model import Post, Sentence
from graph.reading.overlay import Aspect
from graph.reading.post_filter import PostFilter
from graph.reading.reader import GraphReader
from graph.searching.fields import TITLE
from graph.searching.queries import Terms

# Passages are sought only in the best posts, which keeps the cost flat as the graph grows.
POSTS_SEARCHED = 16
POST_SHARE = 0.7  # of a post's score, in each of its passages
ANY_POST = PostFilter()


@dataclass(frozen=True, slots=True)
class Passage:
    post: Post
    sentence: Sentence | None  # None for the post's title
    score: float = 0.0

    @property
    def text(self) -> str:
        return self.sentence.text if self.sentence else self.post.title or ""

    @property
    def quote(self) -> str:
        return self.sentence.quote if self.sentence else self.text

    @property
    def position(self) -> int:
        return self.sentence.position if self.sentence else TITLE


def passage_at(
    graph: GraphReader, post_id: str, position: int, score: float = 0.0
) -> Passage | None:
    if not (post := graph.post(post_id)):
        return None
    if position == TITLE:
        return Passage(post, None, score) if post.title else None
    sentence = next((s for s in graph.sentences(post_id) if s.position == position), None)
    return Passage(post, sentence, score) if sentence else None


def find_passages(
    graph: GraphReader, terms: Terms, limit: int, wanted: PostFilter = ANY_POST
) -> Iterator[Passage]:
    """Best first. Posts are read only as far as the caller goes."""
    snapshot, index = graph.snapshot, graph.index
    index.keep_up(snapshot.meta)
    among = sorted(snapshot.overlay.targets(Aspect.APPROVED)) if snapshot.approved_only else None
    found = islice(index.posts_with_any(terms, wanted, among), DEEPEST)
    posts = dict(islice(found, max(POSTS_SEARCHED, limit // 2)))
    given: set[tuple[str, int]] = set()
    while True:
        shares = {key: POST_SHARE * score for key, score in posts.items()}
        for hit in index.passages(terms, shares, limit):
            if not graph.post(hit.post_id):  # search again, so that it crowds nothing out
                del posts[hit.post_id]
                posts.update(islice((each for each in found if graph.post(each[0])), 1))
                break
            if (hit.post_id, hit.position) not in given:
                given.add((hit.post_id, hit.position))
                if passage := passage_at(graph, hit.post_id, hit.position, hit.score):
                    yield passage
        else:
            return


def passages_in(graph: GraphReader, post_id: str, terms: Terms, limit: int) -> Sequence[Passage]:
    hits = graph.index.passages(terms, {post_id: 0.0}, limit)
    found = (passage_at(graph, post_id, hit.position, hit.score) for hit in hits)
    return [passage for passage in found if passage]
