import math

import pytest

from sentsim_core import SentSimError, Settings


@pytest.mark.parametrize("wrong", [{"preset": "x"}, {"alpha": 2}, {"theta": math.nan}, {"weights": (0, 0, 0)}])
def test_bad_settings(wrong):
    with pytest.raises(SentSimError):
        Settings(**wrong)


def test_settings_survive_being_written():
    settings = Settings(preset="paper", weights=(0.5, 0.3, 0.2), first_sense=True, alpha=0.35)
    assert Settings.parse(settings.changes()) == settings
