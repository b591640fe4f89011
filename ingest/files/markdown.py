"""Markdown, with the extensions of GitHub, Obsidian and the common site generators."""

import re
from functools import cache
from typing import TYPE_CHECKING

from graph.model import LeftOut
from ingest.blocks import Body, left_out
from ingest.files.inline import FOOTNOTE_MARK, HIDDEN_COMMENT
from ingest.files.lines import INVISIBLE
from ingest.files.markup import SOFT_BREAK, escape_stray, html_body

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CODE = r"^```.*?(?:^```|\Z)|`[^`\n]+`"
_UNREAD = {
    HIDDEN_COMMENT: (
        r"<!--.*?(?:-->|\Z)|(?<!\d)%%.*?(?:%%|\Z)|\{\{?/\*.*?(?:\*/\}\}?|\Z)|\{>>.*?(?:<<\}|\Z)"
        r"|\{%-? *comment\b.*?(?:endcomment *-?%\}|\Z)|^\[[^\[\]\n]*\]: *(?:#|<>) [^\n]*"
    ),
    "a template tag": r"\{\{[^{}]*\}\}|\{%[^{}]*%\}",
    "an embedded file": r"!\[\[[^\[\]\n]*\]\]",
    FOOTNOTE_MARK: r"^\[\^[\w-]+\]:|\[\^[\w-]+\]",
}
_ANY_UNREAD = re.compile("|".join(f"({each})" for each in (_CODE, *_UNREAD.values())), re.M | re.S)
_REWRITES = [
    (re.compile(pattern, re.M), written)
    for pattern, written in (
        (r"\[\[[^\[\]|\n]*\|([^\[\]\n]*)\]\]", r"\1"),
        (r"\[\[(?:[^\[\]\n#]*/)?([^\[\]\n#/]+)(?:#[^\[\]\n]*)?\]\]|\[\[#([^\[\]\n]*)\]\]", r"\1\2"),
        (r"\{--(.*?)--\}|(?<![\w~])~([^\s~](?:[^~\n]*[^\s~])?)~(?![\w~])", r"<s>\1\2</s>"),
        (r"\{~~(.*?)~>(.*?)~~\}", r"<s>\1</s>\2"),
        (r"\{\+\+(.*?)\+\+\}|(?<=\w)~(\w{1,9})~(?!~)", r"\1\2"),
        (r"(?<=\w)\^([-−]?\w{1,9})\^", r"<sup>\1</sup>"),
        (r"(?<![=\w])==(?=[^\s=])([^=\n]+)==", r"\1"),
        (r"(?:^| )\^[a-zA-Z0-9-]+ *$| \{[#.:][^{}\n]*\} *$", ""),  # the names of blocks
        (r"(?<=\S) *\n: +", ": "),  # a term, and its definition
        (r"\^\[([^\[\]\n]+)\]", r" (\1)"),
        (r"^((?:> ?)+)\[!\w+\][+-]? *(.*)", r"\1\2\n\1"),  # a call-out, and its title
        (r"^(?:!!!|\?\?\?\+?) \w+(?: \"(.*)\")? *$|^:::+ ?\w* *(.*)", r"\1\2\n"),
        (r"(?<=\d)\*(?=\d)|(?<=\b\w)\*(?=\w\b)", r"\\*"),  # a product, not emphasis
        (r"^(\d{3,})\.(?= )", r"\1\\."),  # a year, not a list
    )
]


def markdown_body(text: str, *, keep_lines: bool = False) -> Body:
    gone: list[LeftOut] = []
    reasons = ["", "", *_UNREAD]

    def unread(found: re.Match[str]) -> str:
        if not (why := reasons[found.lastindex or 0]):
            return found[0]
        gone.extend(left_out(why, found[0], private=why == HIDDEN_COMMENT))
        return "\n" if found[0].endswith("]:") else ""

    text = _ANY_UNREAD.sub(unread, INVISIBLE.sub("", text))
    for pattern, written in _REWRITES:
        text = pattern.sub(written, text)
    marked, _ = escape_stray(_parser(keep_lines).render(text))
    return Body(left_out=tuple(gone)) + html_body(marked)


@cache
def _parser(keep_lines: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.add_render_rule("softbreak", lambda *_: "<br>" if keep_lines else SOFT_BREAK)
    return parser.disable("code")  # people indent prose far more often than code
