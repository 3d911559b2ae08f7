"""The placing of dots."""

import math
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from sentsim_core.render.dots import places

SHARES = st.lists(st.sampled_from([0.0, 0.5, 1.0]) | st.floats(0, 1), min_size=1, max_size=8).map(sorted)


@given(SHARES, st.sampled_from([190, 420]))
def test_no_dot_hides_another_and_none_moves_far(shares, width):
    """A dot is 12 pixels wide, and a lane is 6 from the middle."""
    placed = [(x * width, lane * 6) for x, lane in places(shares, width)]
    assert all(math.dist(*two) >= 12 for two in combinations(placed, 2))
    assert all(abs(x - share * width) <= 6.5 * len(shares) / 2 for (x, _), share in zip(placed, shares, strict=True))


def test_dots_with_room_stand_at_their_scores():
    assert places([0.1, 0.5, 0.9], 420) == [(0.1, 0), (0.5, 0), (0.9, 0)]
