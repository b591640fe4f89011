"""What an address carries that does not say which page it is."""

import re

_TRACKING = re.compile(
    r"(?:utm_\w+|at_\w+|ns_\w+|fbclid|gclid|ito|cmp|cmpid|ocid|partner|emc|smid|ref|rss|mod"
    r"|wt_mc|ncid|xtor|traffic_source|maca)(?:=|$)",
    re.I,
)


def without_tracking(query: str) -> str:
    """The parameters that are left, in a fixed order."""
    return "&".join(sorted(part for part in query.split("&") if part and not _TRACKING.match(part)))
