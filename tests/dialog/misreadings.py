"""Marks for wordings that the shipped model misreads. Unmark one when a retraining mends it."""

import pytest


def misread(how):
    return pytest.mark.xfail(strict=True, reason=f"The model reads it as {how}.")


def misread_case(*values, how):
    return pytest.param(*values, marks=misread(how))
