"""Parsing other people's XML: forgivingly, and without following its entities."""

import re

from lxml import etree


def parse_xml(data: bytes) -> etree._Element | None:
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, no_network=True, remove_comments=True, huge_tree=True
    )
    if b"<![CDATA[" not in data and b"\0" not in data:
        data = re.sub(rb"&(?!#?\w+;)", b"&amp;", data)  # recovery would drop it from an address
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError:
        return None
