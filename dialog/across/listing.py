"""Reading out a list of stories a few at a time, so that one can be picked by its place."""

from itertools import cycle

from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.posts.attribution import byline_of, date_of
from dialog.posts.retelling import Retelling, retell, retell_title
from dialog.posts.telling import Telling
from dialog.saving.state import Ask, ListedPosts, Pending
from dialog.speaking.reply import Outcome, Step
from dialog.understanding.types import Detail, Intent
from graph.model import Post
from language.plain import capitalised

A_TURN = 3  # stories
DIGRESSION_TURNS = 4


def heading(turn: Turn, post: Post) -> Retelling:
    """A story's title or, failing that, its first sentence. No text if it has neither."""
    if (title := retell_title(turn, post)).text:
        return title
    lead = Telling.of(turn, post).following()
    return retell(turn, post, [lead] if lead else [])


def read_out(
    turn: Turn, skill: str, opening: str, listing: ListedPosts, count: int = A_TURN
) -> Move:
    """The next stories of the list. One that may no longer be said is dropped from it."""
    posts = [
        post
        for post in map(turn.graph.post, listing.posts[listing.end :])
        if post and heading(turn, post).text
    ]
    said = posts[:count]
    places = turn.phrases.data("across.sequels" if listing.end else "across.ordinals")
    places = places if listing.end or len(said) > 1 else [""]
    entries = [_entry(turn, post, place) for post, place in zip(said, cycle(places))]
    ids = (*listing.posts[: listing.end], *(post.id for post in posts))
    prompt = "more" if posts[count:] else "which" if len(ids) > 1 else "only"
    return Move(
        skill=skill,
        priority=Priority.ANSWER,
        text=" ".join([opening, *entries] if said else [turn.say("across.nothing_left")]).strip(),
        outcome=Outcome.TOLD if said else Outcome.DECLINED,
        prompt=turn.say(f"across.prompts.{prompt}"),
        suggestions=tuple(turn.phrases.data(f"across.suggestions.{prompt}")),
        sources=tuple(source for post in said for source in heading(turn, post).sources),
        path=tuple(Step(start="search", edge="matches", to=post.id) for post in said),
        pending=Pending(ask=Ask.LISTING),
        listing=ListedPosts(posts=ids, start=listing.end, end=listing.end + len(said)),
        heard=tuple(post.story for post in said),
        sombre_turns=int(any(post.grave for post in said)),
    )


def _entry(turn: Turn, post: Post, place: str) -> str:
    publisher, day = byline_of(turn, post), date_of(turn, post)
    phrase = f"{'credited' if publisher else 'uncredited'}_{'dated' if day else 'undated'}"
    words = {"publisher": publisher, "date": day, "headline": heading(turn, post).text}
    entry = turn.say(f"across.entry.{phrase}", **words)
    return f"{place}, {entry}" if place else capitalised(entry)


def listed_post(turn: Turn, listing: ListedPosts, ordinal: int) -> Post | None:
    """Counted in what was just read out, or else from the start of the list."""
    for ids in (listing.posts[listing.start : listing.end], listing.posts[: listing.end]):
        if 0 < abs(ordinal) <= len(ids):
            return turn.graph.post(ids[ordinal - (ordinal > 0)])
    return None


def open_listing(turn: Turn) -> ListedPosts | None:
    """The list that is still at hand: lately read out, or the one whose story is being told."""
    listing, story = turn.state.listing, turn.state.story
    if listing is None:
        return None
    is_inside = listing.entered is not None and story is not None and story.post_id in listing.posts
    last_turn = max(listing.turn, story.turn) if story and is_inside else listing.turn
    return listing if turn.state.turn - last_turn <= DIGRESSION_TURNS else None


def is_return(turn: Turn) -> bool:
    """Whether the user leaves a story or a digression for the rest of the list."""
    listing, heard = open_listing(turn), turn.heard
    if listing is None or listing.end == len(listing.posts) or heard.detail is Detail.STORY:
        return False
    goes_on = heard.intent is Intent.MORE and heard.detail is Detail.RESUME
    story = turn.state.story
    if listing.entered is None or story is None or story.post_id not in listing.posts:
        return heard.intent is Intent.GO_BACK or (goes_on and not _is_listening(turn, listing))
    if heard.intent in (Intent.GO_BACK, Intent.ANOTHER) or turn.awaiting(Ask.NEXT_STORY):
        return goes_on or heard.intent in (Intent.GO_BACK, Intent.ANOTHER, Intent.YES)
    is_refusal = heard.intent is Intent.NO and turn.awaiting(Ask.GO_ON) is not None
    return is_refusal or (goes_on and listing.entered == turn.state.turn - 1)


def _is_listening(turn: Turn, listing: ListedPosts) -> bool:
    """To another story, begun since and for more than one reply."""
    story = turn.state.story
    return story is not None and story.turn > listing.turn + 1
