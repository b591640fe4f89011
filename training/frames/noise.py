"""Typing slips, text-speak and a speech recogniser's spellings."""

import random
import re
from dataclasses import replace

from training.frames.example import Example, Piece
from training.frames.written import Pools

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_WORD = re.compile(r"[A-Za-z']+")


class Noise:
    def __init__(self, pools: Pools, dice: random.Random) -> None:
        self._dice = dice
        self._spellings = {
            word: others.split("/")
            for word, _, others in (entry.partition("=") for entry in pools["spellings"])
        }
        words = sorted(self._spellings, key=len, reverse=True)
        self._respellable = re.compile(rf"(?<![\w'])(?:{'|'.join(words)})(?![\w'])", re.I)

    def added(self, example: Example) -> Example:
        dice = self._dice
        respelling, slipping = dice.choice((0, 0.15, 0.5)), dice.choice((0, 0, 0, 0.15))
        dropped = dice.choice(("", "", "'", "'?.,!", "?.,!"))

        def noisy(piece: Piece) -> Piece:
            text = self._respellable.sub(lambda w: self._respelt(w[0], respelling), piece.text)
            text = _WORD.sub(lambda w: self._slip(w[0]) if dice.random() < slipping else w[0], text)
            return piece._replace(text=text.translate(dict.fromkeys(map(ord, dropped))))

        changed = replace(example, pieces=tuple(map(noisy, example.pieces)))
        return changed if changed.text.strip() else example

    def _respelt(self, word: str, chance: float) -> str:
        is_changed = self._dice.random() < chance
        return self._dice.choice(self._spellings[word.lower()]) if is_changed else word

    def _slip(self, word: str) -> str:
        if len(word) < 4:  # a slip would make another word of it
            return word
        at = self._dice.randrange(1, len(word) - 1)
        before, letter, after = word[:at], word[at], word[at + 1 :]
        row = next((row for row in _KEYBOARD if letter in row), letter)
        beside = row[max(row.index(letter) - 1, 0) : row.index(letter) + 2]
        slips = (after, letter * 2 + after, after[0] + letter + after[1:])
        return before + self._dice.choice((*slips, self._dice.choice(beside) + after))
