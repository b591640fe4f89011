"""Importing a library without another that it would load, slowly, just because it is installed."""

import sys
import threading
from functools import cache
from importlib import import_module
from importlib.abc import MetaPathFinder
from types import ModuleType


def spacy() -> ModuleType:
    """Its thinc would take two seconds and 400 MB to import torch, which its models never use."""
    return _import_without("spacy", "torch")


def lemminflect() -> ModuleType:
    """It would take a second to import spaCy, only to add methods to its tokens."""
    return _import_without("lemminflect", "spacy")


@cache
def _import_without(name: str, unwanted: str) -> ModuleType:
    refusal = _Refusal(unwanted)
    sys.meta_path.insert(0, refusal)
    try:
        return import_module(name)
    finally:
        refusal.thread = None  # it stays in the list, which another thread may be going through


class _Refusal(MetaPathFinder):
    def __init__(self, name: str) -> None:
        self.thread: int | None = threading.get_ident()
        self._name = name

    def find_spec(self, fullname: str, *_: object, **__: object) -> None:
        if fullname == self._name and threading.get_ident() == self.thread:
            raise ModuleNotFoundError(name=fullname)
