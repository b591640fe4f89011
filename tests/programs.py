"""Tests that need a program from outside Python."""

import os

import pytest


def require(found, advice):
    """Skip without it, except in CI, where that would hide a broken set-up."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    return found
