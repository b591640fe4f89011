"""What the screening models are trained on."""

import tomllib

from graph.names import name_key
from tests.conftest import CHECKOUT
from training.linear import entries, written_examples


def test_no_held_out_text_is_trained_on():
    held_out = tomllib.loads((CHECKOUT / "benchmarks/held_out/screening.toml").read_text("utf-8"))
    tested = {name_key(text) for texts in held_out.values() for text in entries(texts)}
    examples = [each for name in ("hate", "likes", "content") for each in written_examples(name)]
    assert len(tested) > 100 and len(examples) > 500
    assert not tested & {name_key(text) for text, _ in examples}
