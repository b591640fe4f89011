"""What a user said of themselves that is fit to say back."""

from graph.model import Topic
from language.models import Models
from language.safety.content import is_adult, is_light
from language.safety.words import is_sayable


def is_fit_to_like(topic: Topic, models: Models) -> bool:
    return is_light(f"{topic.label} {topic.description or ''}")


def is_fit_for_a_name(name: str) -> bool:
    return is_sayable(name) and not is_adult(name)
