import shlex

from sentsim_core.tables import commands

WORDS = ["evaluate", "my pairs.csv", "--search=$5 it's", "--threshold", "tuned,sem=0.6", "C:\\data\\x.csv"]


def test_a_posix_shell_reads_the_words_back(monkeypatch):
    monkeypatch.setattr(commands, "ON_WINDOWS", False)
    assert shlex.split(commands.command_line(WORDS)) == ["sentsim", *WORDS]


def test_windows(monkeypatch):
    monkeypatch.setattr(commands, "ON_WINDOWS", True)
    assert commands.command_line(WORDS) == (
        """sentsim evaluate "my pairs.csv" '--search=$5 it''s' --threshold "tuned,sem=0.6" C:\\data\\x.csv"""
    )
