import doctest

import pytest

import sentsim_core

FUNCTIONS = [name for name in sentsim_core.__all__ if name.islower() and not name.startswith("_")]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_public_function_has_an_example_that_runs(encoder, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {one: getattr(sentsim_core, one) for one in FUNCTIONS}
    example = doctest.DocTestParser().get_doctest(names[name].__doc__, names, name, None, None)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed
