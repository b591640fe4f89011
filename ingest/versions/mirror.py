"""What a folder or file no longer holds."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ingest.document import Failed, Inventory
from ingest.versions.ledger import REMOVED, Delivery, Ledger, place_named
from ingest.versions.matching import Matcher, unread_places

FILE_GONE = "its file is gone"
ROW_GONE = "it is no longer in its file"
LEFT_FOLDER = "it is no longer in its folder"


@dataclass
class Losses:
    reasons: dict[str, str] = field(default_factory=dict)  # to withdraw, by post
    marked: list[Delivery] = field(default_factory=list)  # to save once they are withdrawn
    moved: list[Delivery] = field(default_factory=list)  # their posts are given elsewhere
    failures: list[Failed] = field(default_factory=list)


def losses(ledger: Ledger, matcher: Matcher, root: str, inventory: Inventory) -> Losses:
    """Call it when all that the source gave is in the ledger."""
    found, root = Losses(), place_named(root)
    files = {place_named(file): is_whole for file, is_whole in inventory.files.items()}
    is_unread = unread_places(inventory)
    live = [each for each in matcher.earlier() if each.is_live]
    missing = [each for each in live if (each.place, each.post_id) not in matcher.seen]
    missing = [each for each in missing if not (files and is_unread(each.place))]
    emptied = Counter(
        each.place if files else root
        for each in missing
        if not files or (each.place in files and not matcher.documents_in[each.place])
    )
    for place, count in emptied.items():
        cause = f"it is suddenly empty, so its {count:,} stored posts were kept"
        found.failures.append(Failed(place, cause))
    if not files:
        return found
    now = ledger.with_value("post_id", (each.post_id for each in missing))
    entered = {(each.place, each.post_id) for each in now}
    given = {each.post_id for each in set(now) - set(missing) if not each.gone}
    same_files = matcher.same_files()
    for each in missing:
        is_in_file = each.place in files
        if each.place in emptied or (each.place, each.post_id) not in entered:
            continue
        # Format 1 noted only the folder, so any of its files may hold the post.
        if each.place == root and not is_in_file and not (each.is_format_1 and all(files.values())):
            continue
        if not inventory.mirrored and each.place not in same_files:
            found.marked += [replace(each, set_aside=True)] if is_in_file else []
        elif each.post_id in given:
            found.moved.append(each)
        else:
            elsewhere = LEFT_FOLDER if each.place == root else FILE_GONE
            found.reasons[each.post_id] = ROW_GONE if is_in_file else elsewhere
            found.marked.append(replace(each, gone=REMOVED))
    return found
