"""Markup that bears on what a text says: struck and hidden words, superscripts and footnotes."""

import re

from lxml import etree
from lxml.html import HtmlElement

from graph.model import LeftOut
from ingest.blocks import left_out
from language.words import PROSE_FUNCTION_WORDS

HIDDEN_COMMENT, HIDDEN_TEXT, STRUCK = "a hidden comment", "hidden text", "struck out"
FOOTNOTE_MARK = "a footnote's mark"

_NO_WORDS = ("script", "style", "head", "template", "svg", "rp", "rt", "annotation")
_NOT_TEXT = {
    **dict.fromkeys(("noscript", "iframe", "video", "audio", "object"), "an embedded player"),
    **dict.fromkeys(("select", "textarea", "button"), "a form's controls"),
    "nav": "a menu",
}
_MACHINE_COMMENT = re.compile(r"\s*(?:/?wp:|more\b|kg-|\[(?:end)?if|\?xml|nextpage)")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_OPENERS = "//@aria-controls|//@data-target|//@data-bs-target"
_FOLD_CLASS = re.compile(r"answer|accordion|\bcollapse\b|tab-(?:pane|content)|toggle[-_]content")
_SUPER = re.compile(
    r"(?:vertical-align|text-position)\s*:\s*(?:super|[1-9]\d%)|[ ;]top: ?-0?\.\d+em"
)
_NOTE_CLASS = re.compile(r"foot|note|\bref|cit", re.I)
_NOTE_MARK = re.compile(r"\[.{1,20}\]|[*†‡§]+|\d+(?:, ?\d+)+")
_IN_LINE = re.compile(r"st|nd|rd|th|TM|SM|[®™©°]|[a-z]{2,}|.{13,}")
_BASE = re.compile(r"(?:(?<![\w'’])([^\W\d]{1,3})|\d[^\W\d]{1,3}|(?<!\d)(\d+)|\))$")
_POWER_OF_A_UNIT = re.compile(r"(?:\^[-−]\d+|(?:met(?:re|er)s?|f(?:oo|ee)t|inch(?:es)?)\^[23])$")
_RAISED = str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def superscript(before: str, raised: str) -> str | None:
    """How raised text is written in a line; None if it is a footnote's mark."""
    if _NOTE_MARK.fullmatch(raised):
        return None
    if not raised or _IN_LINE.fullmatch(raised):
        return raised
    if _POWER_OF_A_UNIT.search(f"{before[-24:]}^{raised}"):
        return raised.translate(_RAISED)
    base = _BASE.search(before[-12:])
    is_word = base and ((base[1] or "").lower() in PROSE_FUNCTION_WORDS and len(base[1]) > 1)
    is_year = base and len(base[2] or "") == 4
    if before[-1:].strip() and (not base or is_word or is_year):
        return None
    is_plain = all(ord(character) in _RAISED for character in raised)
    return raised.translate(_RAISED) if is_plain else f"^{raised}"


def resolve_inline(root: HtmlElement, styles: str = "") -> list[LeftOut]:
    """Change the tree to say in plain words what a reader sees. Gives what that takes out."""
    gone: list[LeftOut] = []
    _apply_styles(root, " ".join([styles, *root.xpath("//style/text()")]))
    etree.strip_elements(root, *_NO_WORDS, etree.PI, with_tail=False)
    opened = {name.lstrip("#") for names in root.xpath(_OPENERS) for name in names.split()}
    pending = list(reversed(root))
    while pending:
        element = pending.pop()
        if why := _why_unread(element, opened):
            is_comment = element.tag is etree.Comment
            text = (element.text or "") if is_comment else " ".join(element.itertext())
            if not (is_comment and _MACHINE_COMMENT.match(text)):
                gone += left_out(why, text, private=why in (HIDDEN_COMMENT, HIDDEN_TEXT, STRUCK))
            _remove(element)
        elif element.tag in ("sup", "sub"):
            gone += _flatten_script(element)
        else:
            if element.tag == "img":
                gone += left_out("a picture's description", element.get("alt", ""))
            pending.extend(reversed(element))
    return gone


def _apply_styles(root: HtmlElement, styles: str) -> None:
    """Word processors export struck and raised text as spans of a class."""
    rules = (rule.rpartition("{") for rule in styles.split("}"))
    classes = {
        found[1]: declared
        for selector, _, declared in rules
        if "line-through" in declared or _SUPER.search(declared)
        if (found := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()))
    }
    for span in root.iter("span", "em", "i", "b", "strong", "small", "font"):
        named = (classes.get(name, "") for name in span.get("class", "").split())
        style = " ".join([span.get("style", ""), *named])
        if "line-through" in style or _SUPER.search(style):
            span.tag = "s" if "line-through" in style else "sup"


def _why_unread(element: HtmlElement, opened: set[str]) -> str | None:
    if element.tag is etree.Comment:
        return HIDDEN_COMMENT
    style = element.get("style", "")
    if element.tag in ("del", "s", "strike") or "line-through" in style:
        return STRUCK
    if element.get("hidden") not in (None, "until-found") or (style and _UNSEEN.search(style)):
        return None if _is_folded(element, opened) else HIDDEN_TEXT
    if element.tag == "a" and element.get("href", "").startswith("#"):
        kinds = f"{element.get('epub:type')} {element.get('role')}"
        is_sign = element.text_content().strip() in ("↑", "↩", "↩︎", "¶", "#")
        if "noteref" in kinds or is_sign or (element.find("sup") is not None and not element.text):
            return FOOTNOTE_MARK
    if element.tag == "button" and _opens_a_fold(element):
        element.tag = "summary"
    return _NOT_TEXT.get(element.tag)


def _is_folded(element: HtmlElement, opened: set[str]) -> bool:
    """A folded answer is there for anybody who clicks."""
    if element.get("id") in opened or element.get("role") in ("region", "tabpanel"):
        return True
    above = element.getprevious()
    is_asked = above is not None and above.tag not in ("p", etree.Comment) and _asks(above)
    return is_asked or bool(_FOLD_CLASS.search(element.get("class", "")))


def _asks(element: HtmlElement) -> bool:
    return str(element.text_content()).strip().endswith("?")


def _opens_a_fold(button: HtmlElement) -> bool:
    in_heading = re.fullmatch(r"h\d|dt", button.getparent().tag)
    return bool(in_heading) or _asks(button)


def _flatten_script(element: HtmlElement) -> tuple[LeftOut, ...]:
    text, before = element.text_content().strip(), _text_before(element)
    written: str | None
    if element.tag == "sub":
        written = text.translate(_LOWERED) if before[-1:].isdigit() else text
    elif element.find(".//a") is not None or _NOTE_CLASS.search(element.get("class", "")):
        written = None
    else:
        written = superscript(before, text)
    element.tail = (written or "") + (element.tail or "")
    element.drop_tree()
    return left_out(FOOTNOTE_MARK, text) if written is None else ()


def _text_before(element: HtmlElement) -> str:
    previous = element.getprevious()
    if previous is None:
        return str(element.getparent().text or "")
    return str(previous.tail or previous.text_content())


def _remove(element: HtmlElement) -> None:
    if element.tag in ("td", "th"):  # the cells after it keep their columns
        element.clear(keep_tail=True)
    else:
        element.drop_tree()
