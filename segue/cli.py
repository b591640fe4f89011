"""The `segue` command: names, options and exit status."""

import gc
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from graph.errors import SegueError
from graph.memory import collect_seldom
from segue.commands import evaluate as evaluation
from segue.commands import train
from segue.commands.output import Json

app = typer.Typer(
    help="Talk about news, facts and topics by walking a knowledge graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Sample = Annotated[bool, typer.Option("--sample", help="Load the sample into an empty graph.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"segue {version('segue')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="[default: 8000]")] = None,
    host: Annotated[str | None, typer.Option(help="[default: 127.0.0.1]")] = None,
    sample: Sample = False,
) -> None:
    """Serve the API and the curators' pages, and run the nightly job."""
    from segue.commands.serve import serve

    serve(host, port, sample)


@app.command()
def chat(
    sample: Sample = False,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same replies.")] = None,
    user: Annotated[str | None, typer.Option(help="Be remembered under this user id.")] = None,
    json: Json = False,
) -> None:
    """Hold a conversation in the terminal, or answer piped lines."""
    from segue.commands.chat import chat

    chat(sample, seed, user, json)


@app.command()
def ask(question: str, json: Json = False) -> None:
    """Answer one question from everything stored."""
    from segue.commands.ask import ask

    ask(question, json)


@app.command()
def init(
    contact: Annotated[str | None, typer.Option(help="Your email address or website.")] = None,
    no_starter: Annotated[bool, typer.Option("--no-starter", help="Load no content.")] = False,
) -> None:
    """Write a segue.toml with keyless sources, and load starter content into an empty graph."""
    from segue.commands.init import init

    init(contact, not no_starter)


@app.command()
def starter(action: Literal["load", "remove"]) -> None:
    """Load or remove the starter facts, jokes and well-known items."""
    from segue.commands.starter import load_starter, remove_starter

    if action == "load":
        load_starter(only_if_empty=False)
    else:
        remove_starter()


@app.command()
def check(json: Json = False) -> None:
    """Try the databases, the models and each configured source, and say what to mend."""
    from segue.commands.check import check

    raise typer.Exit(0 if check(json) else 1)


@app.command()
def ingest(
    places: Annotated[list[str] | None, typer.Argument(metavar="[PATH_OR_URL]...")] = None,
    json: Json = False,
) -> None:
    """Run the configured sources, or the given files, folders and feed URLs."""
    from segue.commands.ingest import ingest

    raise typer.Exit(0 if ingest(places or [], json) else 1)


@app.command()
def read(file: Path, json: Json = False) -> None:
    """Show how the articles in a file would be told. Stores nothing."""
    from segue.commands.read import read

    raise typer.Exit(0 if read(file, json) else 1)


@app.command()
def stats(json: Json = False) -> None:
    """Count what the graph holds."""
    from segue.commands.stats import stats

    stats(json)


@app.command()
def backup(file: Path) -> None:
    """Save the graph, edits and conversations in one file that fits either engine."""
    from segue.commands.archives import backup

    backup(file)


@app.command()
def restore(file: Path) -> None:
    """Load a backup into an empty graph."""
    from segue.commands.archives import restore

    restore(file)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="[default: standard output]")] = None,
    format: Annotated[
        Literal["jsonl", "graphml"] | None, typer.Option(help="[default: by the file's ending]")
    ] = None,
) -> None:
    """Write the graph as JSON Lines or GraphML."""
    from segue.commands.archives import export

    export(file, format)


@app.command()
def mcp() -> None:
    """Serve MCP on standard input and output."""
    from segue.commands.mcp import mcp

    mcp()


@app.command()
def alexa_model(
    invocation: Annotated[str, typer.Argument(help='What people open, such as "museum guide".')],
) -> None:
    """Print the interaction model of the Alexa skill."""
    from segue.commands.alexa import print_model

    print_model(invocation)


app.add_typer(train.app, name="train")


@app.command()
def evaluate(
    what: Annotated[str, typer.Argument(help=", ".join(evaluation.EVALUATORS))],
    file: Path,
    json: Json = False,
) -> None:
    """Measure the model in use on a file of rated dialogues or judged replies."""
    if what not in evaluation.EVALUATORS:
        raise typer.BadParameter(f"WHAT must be one of {', '.join(evaluation.EVALUATORS)}.")
    evaluation.evaluate(what, file, json)


def main() -> None:
    # After each of a turn's small products, OpenBLAS's other threads would spin on their cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    try:
        app()
    except (SegueError, OSError) as error:
        print(f"segue: {error}", file=sys.stderr)
        sys.exit(1)
    finally:
        gc.freeze()  # or Python spends a third of a second on tidying what is about to vanish
