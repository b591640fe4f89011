"""`segue init`."""

from importlib.resources import files

from graph.errors import SegueError
from segue.settings import settings_file


def init() -> None:
    file = settings_file()
    try:
        with file.open("xb") as new:
            new.write(files("segue").joinpath("starter.toml").read_bytes())
    except FileExistsError:
        raise SegueError(f"{file} exists already, and was left as it is.") from None
    print(f"Wrote {file}. Edit it, then run `segue ingest` or `segue serve`.")
