"""`segue alexa-model`."""

import json
import re

from api.channels.alexa_model import interaction_model
from graph.errors import InvalidRequestError


def print_model(invocation: str) -> None:
    name = " ".join(invocation.lower().split())
    if not re.fullmatch(r"[a-z][a-z.']*( [a-z][a-z.']*)+", name):
        raise InvalidRequestError(
            "Alexa wants an invocation name of two words or more, with any numbers spelt out."
        )
    print(json.dumps(interaction_model(name), indent=2))
