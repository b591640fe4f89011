"""Making posts that were typed for a forum fit to be said aloud."""

import re

from graph.names import name_key
from ingest.files.plain import markdown_text, plain_text

_AFTERWORD = re.compile(
    r"(?:^|(?<=[.!?)\"”] ))[(\[*]*(?:edit\b|obligatory\b"
    r"|(?:(?:\w+ )?edit|edited|update|eta|tl;?dr|source|credit|p\.? ?s\.?) ?#?\d?\s*"
    r"(?:[:;\]]|[-–.,] |$)).*|[(\[]?\b(?:(?-i:EDIT)\b|edit ?\d?:).*",
    re.I | re.M | re.S,
)
_SMALL_PRINT = re.compile(r"\n\s*\^\S.*\Z")
# A last line, or a last bracket, in which the teller steps out of the joke.
_TAIL = re.compile(
    r"(?:\n|(?<=[.!?\"”]) )[(\[][^()\[\]\n]*[)\]]?\.?\Z"
    r"|\n(?:(?:also,? )?thank(?:s| you)(?: to\b| (?:all|everyone|guys)\b|\W*\Z)"
    r"|disclaimer\b|joke by\b|[^\"“”\n]*\b(?:(?:this|my (?:\w+ )?) ?joke"
    r"|the credit|(?:heard|stole|made) (?:this|it)"
    r" (?:one |up|from))|i(?:['’]ll| will) (?:see|show) my ?self out)[^\"“”\n]*\Z",
    re.I,
)
_LABEL = re.compile(r"^\[[^\[\]]{1,30}\]\s*(?=[A-Z])|\s*\[[^\[\]]{1,30}\]\.?$")
_ASIDE = re.compile(
    r"[(\[][^()\[\]]{0,80}(?:x.?post|cross-?post|repost|\br/\w|\bu/\w)[^()\[\]]{0,80}[)\]]"
    r"|[(\[](?:oc|long|serious|fixed|original|spoilers?|true story)[)\]]|https?://\S+",
    re.I,
)
_EMOTICON = re.compile(
    r"(?<!\S)(?:[:;=]-?[)(DPp]+|[xX]D+|(?i:lol|lmao)[.!]*)(?!\S)"
    r"|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]|>!|!<|\^+(?=[\w(])(?<!\d\^)"
)
_ABOUT_REDDIT = re.compile(
    r"reddit|\b(?:up|down)-?vot|\brepost|\bx-?post|(?<!\w)/?[ru]/\w|\bfront ?page\b|\bcake ?day\b"
    r"|\bthis (?:sub|post|thread)\b|\bother subs?\b|\bshower ?thoughts?\b|\bthe mods\b"
    r"|\bkind stranger\b|\b(?:in|read) the comments\b|\[(?:mod|meta)\b|\bmod post\b"
    r"|(?-i:\b(?:OP|AMA|TIL)\b)",
    re.I,
)
_POINTS = re.compile(
    r"\b(?:this|these|my) (?:\w+ )?(?:pic(?:ture)?|photo(?:graph)?|image|video|gif|clip|map|chart"
    r"|graph|website|site|link|footage)s?\b|[(\[][^()\[\]]{0,20}\b(?:pics?|video|photos?|gif|pdf)"
    r"\b[^()\[\]]{0,20}[)\]]|\bpictured\b|\b(?:looks?|looked|sounds?) like this\b"
    r"|^(?:this|these|here(?:'s|’s| is| are))\b(?! (?:year|week|month|morning))"
    r"|[.!] (?:here(?:'s|’s| is| are| it is)|this is (?:it|him|her|what|how))\b",
    re.I,
)
_TIL = re.compile(
    r"^\W*(?:til|today,? i learn(?:ed|t))\b[\s:,;.…\-–—\])]*(?:that\b[\s:,.]*)?", re.I
)
_TIL_OF = re.compile(r"(?:about|of)\b[\s:,]*", re.I)
_NO_STATEMENT = re.compile(r"(?:how|why|what|where|who|i|i['’]m|my)\b|to [^,]*$", re.I)
_NAME = r"(?:[Tt]he )?[\"“'‘]?[A-Z][\w.'’-]*(?: (?:[A-Z][\w.'’-]*|of|the|de|von|van)){0,5}[\"”'’]?"
_WHO = re.compile(
    rf"({_NAME}),? (?:who|which) (?!(?:when|after|in|upon|while|despite|at)\b)(\w+ .+)"
)
_ASKS = re.compile(
    r"(?:who|what|why|how|where|when|which)(?:['’]s| (?:\w+ ){0,3}?"
    r"(?:do|does|did|is|are|was|were|can|could|would|should)(?:n['’]?t|['’]t)?)\b",
    re.I,
)
_ENDED = re.compile(r"[.!?…][\"'”’)\]]*$")
_ELLIPSIS = r"(?:\.(?: ?\.)+|…+)"


def reddit_text(markdown: str) -> str:
    """A post's or comment's words, without markup, links, afterthoughts and emoticons."""
    text = markdown_text(plain_text(markdown).replace("\n", "\n\n"))
    return _tidied(_AFTERWORD.sub("", text))


def joke_text(markdown: str) -> str:
    """A joke's body, up to its punchline."""
    text = reddit_text(_SMALL_PRINT.sub("", markdown.strip()))
    while tail := _TAIL.search(text):
        text = text[: tail.start()]
    return text


def reddit_title(title: str) -> str:
    return _tidied(plain_text(title)).replace("\n", " ")


def without_labels(title: str) -> str:
    """The title less a bracketed note at either end, such as "[BBC]"."""
    return _LABEL.sub("", title)


def _tidied(text: str) -> str:
    text = re.sub(r"(?<![\w*])\*+(\w[^*\n]*)\*+(?![\w*])", r"\1", text)
    text = re.sub(r"(?<=\w)[`´](?=\w)", "'", text)
    return plain_text(_EMOTICON.sub("", _ASIDE.sub("", text)))


def needs_reddit(text: str) -> bool:
    return bool(_ABOUT_REDDIT.search(text))


def needs_picture(text: str) -> bool:
    return bool(_POINTS.search(text))


def as_sentences(text: str) -> str:
    """The lines run together, each with a capital and a stop unless the next one continues it."""
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    said = ""
    for line in lines:
        said = f"{said} {line}" if said.endswith((",", ":", ";")) else _joined(said, line)
    return _stopped(said)


def _joined(said: str, line: str) -> str:
    trails_off = re.search(rf"{_ELLIPSIS}$", said[-20:]) or re.match(_ELLIPSIS, line)
    line = re.sub(rf"^{_ELLIPSIS}\s*", "", line)
    if said and trails_off and not said.endswith(("?", "!")):
        return f"{said.rstrip('. …')}... {line}"
    if said and line[:1].islower() and not said.endswith((".", "?", "!")):
        return f"{said} {line}"
    return f"{_stopped(said)} {_capitalised(line)}".lstrip()


def _capitalised(text: str) -> str:
    # A word with a capital of its own, like "iPhone", stays as it is.
    return re.sub(r"^([\"'“‘]?)([a-z])(?![A-Z])", lambda m: m[1] + m[2].upper(), text)


def _stopped(text: str) -> str:
    text = text.rstrip(" ,;:-–")
    if not text or _ENDED.search(text[-10:]):
        return text
    last = re.split(r"[.!?] ", text[-400:])[-1]
    return text + ("?" if _ASKS.match(last) and "," not in last else ".")


def title_and_punchline(title: str, body: str) -> str:
    """A joke whose body may carry on from its title, or may start again from the beginning."""
    opening = " ".join(name_key(title).split()[:6])
    repeats = opening and f"{name_key(body)} ".startswith(f"{opening} ")
    if repeats and len(body) > len(title):
        return as_sentences(body)
    return as_sentences(f"{title}\n{body}")


def learned_fact(title: str) -> str | None:
    """What a "TIL" title states, as a sentence; None if it only names a subject."""
    claim = _TIL.sub("", title)
    if claim != title and (about := _TIL_OF.match(claim)):
        return _introduced(claim[about.end() :])
    if _NO_STATEMENT.match(claim) or claim.endswith("?"):
        return None
    return as_sentences(without_labels(claim))


def _introduced(subject: str) -> str | None:
    """Turn "X, who wrote" into "X wrote", and a longer description into "Consider X, a"."""
    if found := _WHO.fullmatch(subject):
        return as_sentences(f"{found[1]} {found[2]}")
    if len(subject.split()) < 10 or _NO_STATEMENT.match(subject):
        return None
    subject = re.sub(r"^(?:The|An?)\b", lambda article: article[0].lower(), subject)
    return as_sentences(f"Consider {subject}")
