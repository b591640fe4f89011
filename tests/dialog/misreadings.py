"""Marks a wording that the shipped model misreads, or reads rightly only by a narrow margin."""

import pytest


def misread_case(*values, how):
    return pytest.param(*values, marks=pytest.mark.xfail(reason=f"The model reads it as {how}."))
