"""The examples for each round of training."""

import random
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import chain

from graph.names import name_key
from training.frames.example import Example
from training.frames.noise import Noise
from training.frames.turns import Turns
from training.frames.written import Group, read_pools


def rounds(
    groups: Sequence[Group],
    public: Sequence[tuple[Sequence[Example], int]],
    names: Mapping[str, Sequence[str]],
    tested: Set[str],
    dice: random.Random,
) -> Iterator[list[Example]]:
    """Each is drawn afresh. A turn whose `name_key` is in `tested` is never in one."""
    pools = read_pools()
    for pool, more in names.items():  # half of the names stay familiar ones
        pools[pool] = [*pools[pool] * (len(more) // len(pools[pool]) + 1), *more]
    turns, noise = Turns(groups, pools, dice), Noise(pools, dice)
    while True:
        drawn = (
            each if each.prompt else turns.prompted(each)
            for examples, count in public
            for each in dice.choices(examples, k=count)
        )
        unseen = (each for each in chain(turns.drawn(), drawn) if name_key(each.text) not in tested)
        yield [each for each in map(noise.added, unseen) if name_key(each.text) not in tested]
