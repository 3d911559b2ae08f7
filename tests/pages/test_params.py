from collections import Counter

from sentsim_core.ui import params


def test_no_two_values_share_a_key():
    """A click names a value by its key alone, so the one would take the other's clicks."""
    keys = Counter(param.key for param in {param for page in params.PAGES.values() for param in page})
    assert [key for key, count in keys.items() if count > 1] == []
