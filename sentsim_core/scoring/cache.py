"""Scores of public data sets, kept on disk: one checksummed file a measure, written atomically, bounded in all."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np

from sentsim_core.measures.definition import Measure
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.scorer import Scorer, Scores
from sentsim_core.scoring.workers import Workers
from sentsim_core.stats.metrics import Floats
from sentsim_core.storage import files, paths

LIMIT_BYTES = 200_000_000


_CAN_CHANGE_A_SCORE = (
    "measures differences pair.py corpus text lexicon models resources settings.py evidence.py scale.py "
    "scoring/scorer.py diagnosis/conflicting.py diagnosis/differing.py diagnosis/disguises.py"
).split()
_DATA_THAT_CANNOT = (
    "glossary.toml",
    "lessons",
    "lists",
    "answers.tsv",
    "icon.svg",
    "published.toml",
    "published-2008.csv",
)


@cache
def code_digest(package: Path, data: Path) -> str:
    """Changes with any edit to the code or the shipped data that can change a score."""
    roots = [package / name for name in _CAN_CHANGE_A_SCORE]
    roots += [path for path in data.glob("*") if path.name not in _DATA_THAT_CANNOT]
    digest = hashlib.sha256()
    for path in sorted(path for root in roots for path in (root, *root.rglob("*"))):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()


def key_of(parts: Sequence[str]) -> str:
    code = code_digest(paths.PACKAGE, paths.data_file())
    return hashlib.sha256("\n".join((code, *parts)).encode()).hexdigest()[:32]


def _path(key: str) -> Path:
    return paths.score_cache_folder() / f"{key}.scores"


def read(key: str) -> bytes | None:
    """None if nothing is stored under the key, or if that is damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    if hashlib.sha256(key.encode() + stored[32:]).digest() != stored[:32]:
        return None
    with suppress(OSError):
        _path(key).touch()
    return stored[32:]


def write(key: str, content: bytes) -> None:
    """It does nothing where nothing can be stored."""
    with suppress(OSError):
        files.write(_path(key), hashlib.sha256(key.encode() + content).digest() + content)
        _prune()


def _key(scorer: Scorer, measure: Measure, digest: str) -> str:
    return key_of((scorer.only([measure]).signature, measure.id, digest))


def _prune() -> None:
    """Remove the files used longest ago, with old locks and any file that a killed process left half written."""
    stored = [(path.stat(), path) for path in paths.score_cache_folder().iterdir()]
    room = LIMIT_BYTES
    for status, path in sorted(stored, key=lambda item: -item[0].st_mtime):
        room -= max(status.st_size, 4096)
        if room < 0:
            path.unlink()


@contextmanager
def _turn(scorer: Scorer, digest: str, progress: Progress) -> Iterator[None]:
    """Wait for anyone who is doing the very same work. Where nothing can be stored, waiting would save nothing."""
    measures = [measure.id for measure in scorer.measures]
    lock = paths.score_cache_folder() / key_of((scorer.signature, digest, *measures))
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(files.locked(lock, lambda: progress(0, "Waiting for other work on this data set")))
        yield


def stored_scores(scorer: Scorer, digest: str) -> dict[str, Floats]:
    """The columns that are in the cache for the pairs with this digest."""
    contents = {measure.id: read(_key(scorer, measure, digest)) for measure in scorer.measures}
    return {name: np.frombuffer(stored, "<f8") for name, stored in contents.items() if stored is not None}


def cached_scores(
    scorer: Scorer, pairs: Sequence[tuple[str, str]], digest: str, progress: Progress = quiet, jobs: Workers = 1
) -> Scores:
    """Score what is not yet stored. Two who ask at once compute it once; if nothing can be stored, it still scores."""
    columns, failures = stored_scores(scorer, digest), {}
    if len(columns) < len(scorer.measures):
        with _turn(scorer, digest, progress):
            columns = stored_scores(scorer, digest)
            if missing := [measure for measure in scorer.measures if measure.id not in columns]:
                fresh = scorer.only(missing).score(pairs, progress=progress, jobs=jobs)
                columns, failures = columns | fresh, fresh.failures
                for measure in (measure for measure in missing if measure.id in fresh):
                    write(_key(scorer, measure, digest), fresh[measure.id].astype("<f8").tobytes())
    return Scores({m.id: columns[m.id] for m in scorer.measures if m.id in columns}, failures)
