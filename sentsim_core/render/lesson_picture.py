"""A lesson's picture. Each of its states is a frame, and pictures.js shows the one that the student chooses."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from sentsim_core.datasets import catalogue
from sentsim_core.evaluation.policy import Policy
from sentsim_core.evaluation.verdicts import judge
from sentsim_core.lessons.claims import written
from sentsim_core.lessons.lesson import Exercise, Lesson
from sentsim_core.lessons.picture import Picture, State, scores_of
from sentsim_core.measures.definition import Measure
from sentsim_core.render import distribution, sentences
from sentsim_core.render.html import Child, Html, el, hint
from sentsim_core.render.score_line import Spot, lower_end, score_line
from sentsim_core.scoring.runner import Runner
from sentsim_core.scoring.scorer import Scorer

_INVITATIONS = {
    "word": "Change the word, and watch how close B lands to A.",
    "order": "Click a piece of B to move it one place to the left.",
    "weight": "Move the weight, and watch the score.",
    "threshold": "Drag the threshold, and watch the counts.",
}


class Steering(NamedTuple):
    """In the app, the picture's control also tells the server."""

    act: str = ""
    state: str = ""
    policy: Policy = Policy()


def _spots(picture: Picture, a: str, states: Sequence[State], scorer: Scorer, measure: Measure) -> list[Spot]:
    """Each state's score. It is unknown if the measure is not among the scorer's."""

    def score(state: State) -> float:
        if measure not in scorer.measures:
            return math.nan
        return scores_of(Scorer(state.settings, measures=[measure]), a, state.b).get(measure.id, math.nan)

    is_named = picture.kind in ("word", "pair")
    spots = [Spot(state.name if is_named else "", score(state), target=at) for at, state in enumerate(states)]
    if picture.beside:
        spots.append(Spot(f"“{picture.beside}”", score(State("", picture.beside, scorer.settings)), "right"))
    return spots


def _pieces(states: Sequence[State], state: State) -> Child:
    """Each is a button that moves it one place to the left, or from the first place to the last."""
    pieces, names = state.name.split("|"), [one.name for one in states]

    def piece(at: int) -> Html:
        others = pieces[:at] + pieces[at + 1 :]
        others.insert(at - 1 if at else len(others), pieces[at])
        text = pieces[at] if at else state.b[: len(pieces[0])]
        return el("button.ss-button", text, type="button", data_shows=str(names.index("|".join(others))))

    return [map(piece, range(len(pieces))), state.b[len(state.name) :]]


def _changing(
    lesson: Lesson, exercise: Exercise, scorer: Scorer, measures: Sequence[Measure], steering: Steering
) -> Html:
    picture = lesson.picture_of(exercise)
    states, asked = picture.states(exercise.b, scorer.settings)
    current = {str(at): at for at in range(len(states))}.get(steering.state, asked)
    sends = {"data_act": steering.act, "data_value": str(current)} if steering.act else {}

    def frames(tag: str, contents: Sequence[Child]) -> list[Html]:
        return [
            el(tag, one, data_frame=str(at), hidden=None if at == current else "") for at, one in enumerate(contents)
        ]

    options = [
        el("option", one.name, value=str(at), selected="" if at == current else None) for at, one in enumerate(states)
    ]
    b: Child = exercise.b
    slider = None
    if picture.kind == "word":
        before, _, after = exercise.b.partition(picture.word)
        b = [before, el("select", options, aria_label="The word in B", **sends), after]
    elif picture.kind == "order":
        b = [frames("span", [_pieces(states, one) for one in states]), el("select", options, hidden="", **sends)]
    elif picture.kind == "weight":
        limits = {"min": "0", "max": str(len(states) - 1), "step": "1", "value": str(current)}
        value = el("b", frames("span", [one.name for one in states]))
        field = el("input", type="range", data_live="", **limits, **sends)
        slider = el("label.weight", f"The weight of {picture.weight}: ", value, field)
    lines = {one.title: _spots(picture, exercise.a, states, scorer, one) for one in measures}
    for spots in lines.values():
        spots[asked] = spots[asked]._replace(is_withheld=True)
    low = lower_end(spot for spots in lines.values() for spot in spots)

    def line(title: str, at: int) -> Html:
        """The line of scores. Of a weight's many steps, it shows only the current one."""
        spots, current = ([lines[title][at]], 0) if picture.kind == "weight" else (lines[title], at)
        return score_line(title, spots, current, low)

    return el(
        "div",
        el(
            "div.size-pair" if len(exercise.a + exercise.b) < 110 else "div.size-lead",
            sentences.line(0, exercise.a),
            sentences.line(1, b),
        ),
        slider,
        hint(_INVITATIONS[picture.kind]) if picture.kind in _INVITATIONS else None,
        frames("div", [[line(title, at) for title in lines] for at in range(len(states))]),
        data_picture="",
    )


def _threshold(lesson: Lesson, scorer: Scorer, measure: Measure, steering: Steering, runner: Runner) -> Child:
    scored = runner.run(catalogue.load_dataset(lesson.dataset), scorer.settings, [measure])
    verdicts = judge(scored, steering.policy)[measure.id]

    def grades(following: distribution.Following) -> Html:
        def grade(metric: str) -> Html:
            return el("b", following(lambda counts: written(counts.get(metric) or 0, 2)))

        return el("p.once-revealed", "F1 ", grade("f1"), ", accuracy ", grade("accuracy"))

    return [
        hint(f"{measure.title} on {scored.dataset.title}. {_INVITATIONS['threshold']}"),
        distribution.distribution(scored, measure.id, verdicts, act=steering.act, more=grades),
    ]


def picture(
    lesson: Lesson, exercise: Exercise, scorer: Scorer, measures: Sequence[Measure], steering: Steering, runner: Runner
) -> Child:
    """The scorer has those of the lesson's `measures` that can be scored now."""
    drawn = [one for name in lesson.picture.measures for one in measures if name in (one.id, one.argument)] or [
        measures[0]
    ]
    if lesson.picture.kind != "threshold" or drawn[0] not in scorer.measures:
        return _changing(lesson, exercise, scorer, drawn, steering)
    pair = [sentences.line(0, exercise.a), sentences.line(1, exercise.b)]
    return [pair, _threshold(lesson, scorer, drawn[0], steering, runner)]


def sketch(lesson: Lesson, scorer: Scorer, runner: Runner) -> Html:
    """The picture, small and without its words."""
    measure = next((one for one in scorer.measures if one.id in lesson.picture.measures), None)
    if measure and lesson.picture.kind == "threshold":
        scored = runner.run(catalogue.load_dataset(lesson.dataset), scorer.settings, [measure])
        return distribution.drawing("ss-sketch", distribution.bars(scored, measure.id))
    states, _ = lesson.picture.states(lesson.first.b, scorer.settings)
    spots = _spots(lesson.picture, lesson.first.a, states, scorer, measure) if measure else []
    dots = [el(f"circle.{one.look}", cx=f"{one.score:.1%}", cy="80%", r="5") for one in spots[1:] if one.score >= 0]
    changed = {"word": f"{lesson.picture.word} ▾", "order": "⇄", "weight": f"‹ {lesson.picture.weight} ›"}
    name = el("text.wrong", changed.get(lesson.picture.kind), y="45%")
    return el("svg.ss-sketch", name, el("line", x2="100%", y1="80%", y2="80%"), dots, aria_hidden="true")
