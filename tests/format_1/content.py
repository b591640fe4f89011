"""The files behind the fixtures. Both the first release and this version read them."""

import io
import json

from ingest.files.uploads import Upload

ARTICLES = {
    "Ferry fare rises": "The ferry to Skarn will cost four pounds from March, the council said. "
    "The boat carries ninety passengers and sails from the north quay. "
    "The council blamed the price of fuel for the first rise in six years.",
    "Choir wins the prize": "A choir from Dunmore won the county prize on Friday evening. "
    "Its forty members rehearse in a barn beside the river.",
    "Otters return": "Otters have returned to the river below the weir, anglers said on Monday.",
}
FILES = {
    "news.jsonl": "\n".join(
        json.dumps({"id": number, "title": title, "text": text, "date": "2024-03-14"})
        for number, (title, text) in enumerate(ARTICLES.items(), 1)
    ),
    "maze.md": "# The maze\n\nThe hedge maze at Torr House is open every afternoon in summer.\n\n"
    "## Prices\n\n- Adults, £6\n- Children, £3",
    "cafe.md": "# The cafe\n\nThe cafe at Torr House serves soup and cake until four o'clock.",
    "shop.md": "# The shop\n\nThe gift shop sells honey from the hives in the walled garden.",
}


def folder(files):
    """As `segue ingest /notes` sends it to a server."""
    given = [(f"/notes/{name}", io.BytesIO(text.encode())) for name, text in files.items()]
    return Upload("/notes", given, is_folder=True)
