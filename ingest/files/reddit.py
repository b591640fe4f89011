"""Reddit posts, from the API's replies or from dumps."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from graph.model import PostKind
from ingest.blocks import left_out, missing_words
from ingest.document import Document, Entry, Erased, Failed, Skipped, post_id
from ingest.files import spoken
from ingest.files.columns import Row, column_key, is_blank, scalar
from ingest.files.comments import thread_comments
from ingest.files.dates import date_or_none
from ingest.files.plain import host_name, web_url
from language.categories import category_named


@dataclass(frozen=True, slots=True)
class Subreddit:
    kind: PostKind
    category: str | None = None


def _all(names: str, kind: PostKind, category: str | None = None) -> dict[str, Subreddit]:
    return dict.fromkeys(names.split(), Subreddit(kind, category))


SUBREDDITS: Mapping[str, Subreddit] = {
    **_all("todayilearned til funfacts facts", PostKind.FACT),
    **_all("awwducational animalfacts", PostKind.FACT, "animals"),
    **_all("showerthoughts", PostKind.THOUGHT),
    **_all("jokes cleanjokes dadjokes 3amjokes oneliners", PostKind.JOKE),
    **_all("news nottheonion offbeat inthenews", PostKind.HEADLINE),
    **_all("goodnews", PostKind.HEADLINE, "good news"),
    **_all("futurology technews", PostKind.HEADLINE, "technology"),
    **_all("everythingscience", PostKind.HEADLINE, "science"),
    **_all("ukpolitics", PostKind.HEADLINE, "politics"),
    **_all("nba nfl soccer baseball hockey cricket tennis formula1", PostKind.HEADLINE, "sport"),
}
MIN_SCORE = 5
_MOST_WORDS = 70
_FEWEST_WORDS = 3
_GONE = ("[removed]", "[deleted]", "[deleted by user]", "[ removed by reddit ]")
_NOT_A_STORY = re.compile(
    r"(?:^|\.)(?:reddit\.com|redd\.it|imgur\.com|gfycat\.com|giphy\.com|youtube\.com|youtu\.be"
    r"|vimeo\.com|streamable\.com|flickr\.com|instagram\.com|twitter\.com|x\.com|tiktok\.com)$"
)
_PERSONAL = re.compile(r"(?:I|I['’](?:m|ve)|My|Hey|Hi|Dear)\s")
_MOST_CHARACTERS = 40_000  # Reddit's own limit
_THOUSANDS = re.compile(r"[,.'\s](?=\d{3}(?![\deE]))")
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gifv?|webp|webm|mp4)$", re.I)


def reddit_key(reddit_id: str) -> str:
    """By id, not by link: erasing a Reddit post must not erase the article that it points to."""
    return f"reddit:{reddit_id.removeprefix('t3_')}"


def reddit_entry(
    row: Row,
    where: str,
    *,
    subreddits: Mapping[str, Subreddit] = SUBREDDITS,
    min_score: int = MIN_SCORE,
) -> Entry:
    """One post. `subreddits` is keyed by lower-case name."""
    post = _normalised(row)
    name = _subreddit_name(post)
    if "title" not in post:
        if "body" in post:
            return Skipped(where, "a Reddit comment without its thread")
        return Failed(where, "the Reddit post has no title")
    use = subreddits.get(name) or _by_category(name)
    if use is None:
        return Skipped(where, "not a subreddit of facts, thoughts, jokes or news")
    reddit_id = scalar(post.get("id") or post.get("name")).strip()
    if _is_removed(post):
        return Erased(post_id(reddit_key(reddit_id))) if reddit_id else Skipped(where, "removed")
    if "score" in post and _score(post) is None:
        return Failed(where, f"the score {post['score']!r:.40} is not a number")
    if reason := _unwanted(post, min_score):
        return Skipped(where, reason)
    title = spoken.reddit_title(scalar(post["title"]))
    listed = post.get("comments")
    document = Document(
        # Reddit's ids are five or more characters; a shorter one is only a row number.
        key=reddit_key(reddit_id if len(reddit_id) > 4 else f"{name}:{post['title']}"),
        kind=use.kind,
        in_feed=True,
        title=title,
        external_id=reddit_id or None,
        url=web_url(post.get("url")) or _permalink(post),
        publisher=f"r/{name}",
        published=date_or_none(
            post.get("createdutc") or post.get("created") or post.get("collected")
        ),
        category=use.category,
        comments=thread_comments({"body": c} for c in listed) if isinstance(listed, list) else (),
        where=where,
    )
    if use.kind in (PostKind.FACT, PostKind.THOUGHT, PostKind.JOKE):
        return _said_whole(document, title, _selftext(post))
    return _headline(document, title)


def _normalised(row: Row) -> Row:
    return {column_key(name): value for name, value in row.items() if not is_blank(value)}


def _subreddit_name(post: Row) -> str:
    typed = unicodedata.normalize("NFKC", scalar(post.get("subreddit")))
    return re.sub(r"^\W*r/|\W", "", typed.lower())


def _by_category(name: str) -> Subreddit | None:
    category = category_named(name)
    return Subreddit(PostKind.HEADLINE, category.label) if category else None


def _selftext(post: Row) -> str:
    return scalar(post.get("selftext") or post.get("body") or post.get("text"))


def _is_set(flag: object) -> bool:
    return str(flag).strip().lower() in ("true", "1", "1.0", "yes")


def _is_removed(post: Row) -> bool:
    texts = (scalar(post.get(name)).strip().lower() for name in ("title", "selftext"))
    return "removedbycategory" in post or any(text in _GONE for text in texts)


def _unwanted(post: Row, min_score: int) -> str | None:
    flair = scalar(post.get("linkflairtext"))
    marked = re.search(r"\bnsf[wl]\b", f"{post['title']} {flair}", re.I)
    if marked or _is_set(post.get("over18")) or _is_set(post.get("nsfw")):
        return "NSFW"
    if len(scalar(post["title"])) + len(_selftext(post)) > _MOST_CHARACTERS:
        return "too long to say"
    if _is_set(post.get("stickied")) or post.get("distinguished"):
        return "a moderators' notice"
    if re.search(r"misleading|inaccurate|unverified|not verifiable|false|satire", flair, re.I):
        return "flagged as unreliable"
    score = _score(post)
    return "score too low" if score is not None and score < min_score else None


def _score(post: Row) -> float | None:
    try:
        return float(_THOUSANDS.sub("", scalar(post.get("score"))).replace("−", "-"))
    except ValueError:
        return None


def _permalink(post: Row) -> str | None:
    permalink = scalar(post.get("permalink"))
    return web_url(f"https://www.reddit.com{permalink}" if permalink[:1] == "/" else permalink)


def is_story(url: str) -> bool:
    return not (_NOT_A_STORY.search(host_name(url) or "") or _MEDIA_FILE.search(urlsplit(url).path))


def _headline(document: Document, title: str) -> Entry:
    if document.url and not is_story(document.url):
        return Skipped(document.where, "not a link to a news story")
    title = spoken.without_labels(title)
    if _PERSONAL.match(title):
        return Skipped(document.where, "a personal post, not news")
    return _unspeakable(title, document.where) or replace(document, title=title)


def _said_whole(document: Document, title: str, selftext: str) -> Entry:
    where = document.where
    body = spoken.joke_text(selftext) if document.kind is PostKind.JOKE else ""
    if document.kind is PostKind.FACT:
        text = spoken.learned_fact(title)
        if text is None:
            return Skipped(where, "does not state a fact")
    elif document.kind is PostKind.JOKE:
        if re.search(r"\]\(|https?://", selftext) and len(body.split()) < _FEWEST_WORDS:
            return Skipped(where, "depends on a picture or link")
        if not body and re.search(r"(?:\?|\.\.|…|:)$", title):
            return Skipped(where, "a joke without its punchline")
        text = spoken.title_and_punchline(title, body)
    else:
        runs_on = re.search(r"(?:\.\.|…|[:,])$", title) or re.match(r"\s*(?:\.\.|…)", selftext)
        text = spoken.title_and_punchline(title, spoken.reddit_text(selftext) if runs_on else "")
    gone = left_out("written for the forum", missing_words(f"{title} {selftext}", text))
    return _unspeakable(text, where) or replace(document, title=None, text=text, left_out=gone)


def _unspeakable(text: str, where: str) -> Skipped | None:
    if spoken.needs_reddit(text):
        return Skipped(where, "about Reddit itself")
    if spoken.needs_picture(text):
        return Skipped(where, "depends on a picture or link")
    if len(text.split()) > _MOST_WORDS:
        return Skipped(where, "too long to say")
    return Skipped(where, "too short to stand alone") if len(text.split()) < _FEWEST_WORDS else None


def is_in_good_standing(row: Row) -> bool:
    post = _normalised(row)
    return "title" in post and not _is_removed(post) and not _unwanted(post, MIN_SCORE)
