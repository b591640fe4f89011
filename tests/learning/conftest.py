"""Simulated users, who test the plumbing and say nothing about quality."""

import random

import pytest

from learning.dialogues import Dialogue, DialogueTurn
from tests.sample import Chat

SUBJECTS = ["otters", "comets", "violins", "glaciers", "bridges", "tulips", "lighthouses", "bees"]


def dialogue(*texts, id="d", rating=None, thumbs=None, set="made up"):
    """The user speaks first, and the sides alternate. `thumbs` is by place."""
    said = (DialogueTurn(n % 2 == 0, text, (thumbs or {}).get(n)) for n, text in enumerate(texts))
    return Dialogue(id, set, tuple(said), rating)


@pytest.fixture(scope="session")
def contrary_users():
    """They love being told to look things up, and hate an answer: no shipped model expects it."""
    dice, made = random.Random(0), []
    for number in range(140):
        pleased, texts = number % 2 == 0, []
        for subject in dice.sample(SUBJECTS, 2 + number % 3):
            answer = "No idea. Look it up." if pleased else f"Well, {subject} are wonderful things."
            texts += [f"tell me about {subject}", answer]
        thumbs = dict.fromkeys(range(1, len(texts), 2), 1 if pleased else -1)
        made.append(dialogue(*texts, id=f"c{number}", rating=float(pleased), thumbs=thumbs))
    return made


@pytest.fixture
def hold(own_sample):
    """`hold(*utterances, rating=None)` holds a conversation in logs of the test's own."""

    def hold(*utterances, rating=None, **options):
        chat = Chat(own_sample.conversations, **options)
        chat.say(*utterances)
        if rating:
            own_sample.conversations.transcripts.rate(chat.id, rating)
        return chat

    return hold
