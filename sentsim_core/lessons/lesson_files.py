"""Reading lessons from TOML files. docs/teaching.md has the format."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any

from sentsim_core.exceptions import SentSimError, unknown
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.lessons.picture import Picture
from sentsim_core.measures import registry
from sentsim_core.measures.extensions import Extensions
from sentsim_core.storage import paths

VERSIONS = (1, 2, 3)
_PLACE = re.compile(r"^(\d+)-")
_OF_AN_EXERCISE = ("title", "a", "b", "question", "options", "explanation", "claim")
_NEEDED = ("idea", "measures", *_OF_AN_EXERCISE)
_OPTIONAL = ("version", "tries", "words", "dataset", "lecture", "picture")
_OF_A_PICTURE = {
    "kind": str,
    "word": str,
    "weight": str,
    "beside": str,
    "measures": list,
    "choices": list,
    "pieces": list,
}


def _require_texts(*values: Any) -> None:
    if not all(isinstance(value, str) for value in values):
        raise ValueError("its texts must be in quotation marks")


def _exercise(fields: dict[str, Any]) -> Exercise:
    exercise = Exercise(**{key: fields[key] for key in _OF_AN_EXERCISE if key in fields})
    _require_texts(
        exercise.title,
        exercise.a,
        exercise.b,
        exercise.question,
        exercise.explanation,
        exercise.claim,
        *exercise.options.values(),
    )
    if not exercise.options:
        raise ValueError("it needs at least one option")
    return exercise


def _picture(fields: dict[str, Any]) -> Picture:
    given = {"measures": fields["measures"][:1], "kind": "threshold" if fields.get("dataset") else "pair"}
    checked: dict[str, Any] = {}
    for key, value in (given | fields.get("picture", {})).items():
        if type(value) is not _OF_A_PICTURE.get(key):
            raise ValueError(f"its picture cannot have {key} = {value!r}")
        _require_texts(*value)
        checked[key] = value if isinstance(value, str) else tuple(value)
    picture = Picture(**checked)
    if picture.kind == "threshold" and not fields.get("dataset"):
        raise ValueError("a picture of a threshold needs a dataset")
    if not (picture.measures and set(picture.measures) <= set(fields["measures"])):
        raise ValueError("it needs at least one measure, and those of its picture must be among them")
    if mistake := picture.mistake(fields["b"]):
        raise ValueError(mistake)
    return picture


def _read(path: Path) -> Lesson:
    fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if fields.get("version") not in VERSIONS:
        raise ValueError(f"it must have the line: version = {VERSIONS[-1]}")
    if missing := [key for key in _NEEDED if key not in fields]:
        raise ValueError(f"it lacks the key “{missing[0]}”")
    if strange := [key for key in fields if key not in (*_NEEDED, *_OPTIONAL)]:
        raise ValueError(f"“{strange[0]}” is no key of a lesson")
    first = _exercise(fields)
    asked_again = {"question": first.question, "options": first.options}
    lesson = Lesson(
        id=_PLACE.sub("", path.stem),
        title=first.title,
        idea=fields["idea"],
        measures=fields["measures"],
        first=first,
        tries=[_exercise(asked_again | one) for one in fields.get("tries", [])],
        words=fields.get("words", []),
        dataset=fields.get("dataset", ""),
        lecture=fields.get("lecture", "More lessons"),
        picture=_picture(fields),
    )
    _require_texts(lesson.idea, lesson.dataset, lesson.lecture, *(word for pair in lesson.words for word in pair))
    if not all(len(pair) == 2 for pair in lesson.words):
        raise ValueError("each entry of words must be two words")
    return lesson


def _mistake(lesson: Lesson, measures: list[str]) -> SentSimError | None:
    """A mistyped name or claim. The rest of the lesson still works."""
    known = lesson.names(measures)
    try:
        used = [name for one in lesson.exercises for name in one.names_used()]
    except SentSimError as error:
        return error
    return next((unknown("number", name, known) for name in used if name not in known), None)


def _order(path: Path) -> tuple[float, str]:
    numbered = _PLACE.match(path.name)
    return int(numbered[1]) if numbered else math.inf, path.name


def load(extensions: Extensions) -> tuple[dict[str, Lesson], list[str]]:
    """Ours and those in the user's folders, and what is wrong with any of them."""
    folders = [paths.data_file("lessons"), *map(Path, extensions.lessons)]
    lessons, problems = {}, [f"There is no lessons folder {folder}." for folder in folders if not folder.is_dir()]
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"), key=_order)):
        try:
            lesson = _read(path)
            measures = registry.load(extensions).choose(lesson.measures)
        except (OSError, ValueError, TypeError, AttributeError, SentSimError) as error:
            problems.append(f"The lesson {path.name} is left out: {error}. docs/teaching.md has the format.")
            continue
        lessons[lesson.id] = lesson
        if mistake := _mistake(lesson, [measure.id for measure in measures]):
            problems.append(f"The lesson {path.name} has a mistake. {mistake}")
    return lessons, problems
