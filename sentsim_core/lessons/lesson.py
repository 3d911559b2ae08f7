"""A lesson: an idea, and pairs to predict. Its numbers and its right answers come from live scores."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sentsim_core.datasets import catalogue
from sentsim_core.evaluation import reports
from sentsim_core.evaluation.policy import Policy
from sentsim_core.lessons import claims
from sentsim_core.lessons.claims import Values
from sentsim_core.lessons.picture import Picture
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.stats.metrics import METRICS

SEE_THE_WORKING = "The working shows the reason."
OTHER_SETTINGS = "With these settings the lesson's explanation does not hold, so see the working for the reason."
OWN_PAIR = "This pair is your own, so see the working for the reason."


@dataclass(frozen=True)
class Exercise:
    title: str
    a: str
    b: str
    question: str
    options: dict[str, str]
    """Each answer, and the claim under which it is the right one."""
    explanation: str = SEE_THE_WORKING
    claim: str = ""
    """What the explanation takes for granted."""

    def answer(self, values: Values) -> str | None:
        return next((option for option, claim in self.options.items() if claims.holds(claim, values)), None)

    def explained(self, values: Values) -> str:
        if self.claim and not claims.holds(self.claim, values):
            return OTHER_SETTINGS
        return claims.fill(self.explanation, values)

    def names_used(self) -> list[str]:
        made = filter(None, [self.claim, *self.options.values()])
        in_claims = [name for claim in made for name in claims.names_in_claim(claim)]
        return claims.names_in_text(self.explanation) + in_claims


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    idea: str
    measures: list[str]
    first: Exercise
    tries: list[Exercise]
    words: list[list[str]]
    dataset: str
    lecture: str
    picture: Picture

    @property
    def short_title(self) -> str:
        return self.title.partition(":")[0]

    @property
    def point(self) -> str:
        """The title without the short name."""
        point = self.title.partition(":")[2].strip() or self.title
        return point[:1].upper() + point[1:]

    def prompt(self, exercise: Exercise) -> str:
        """The question. It says which state of the picture it is about, since the student may have left that."""
        picture = self.picture_of(exercise)
        about = {"word": f", for “{picture.word}”", "order": ", for the first order", "weight": ", at the first weight"}
        return f"Predict{about.get(picture.kind, '')}: {exercise.question}"

    def picture_of(self, exercise: Exercise) -> Picture:
        """The picture for this pair. A pair that is not the lesson's own has no word or order to change."""
        is_for_any_pair = self.picture.kind in ("weight", "threshold")
        return self.picture if exercise is self.first or is_for_any_pair else Picture(measures=self.picture.measures)

    @property
    def exercises(self) -> list[Exercise]:
        return [self.first, *self.tries]

    def exercise(self, a: str, b: str) -> Exercise:
        """The one with this pair. Any other pair is asked the first question."""
        for exercise in self.exercises:
            if (exercise.a, exercise.b) == (a, b):
                return exercise
        if self.dataset:  # Then the explanation is of the data set, whatever the pair.
            return replace(self.first, a=a, b=b)
        return replace(self.first, a=a, b=b, explanation=OWN_PAIR, claim="")

    def names(self, measures: Iterable[str]) -> list[str]:
        """The names of the numbers that the lesson may speak of."""
        ids = list(measures)
        of_the_pair = [*ids, *(f"{name}.threshold" for name in ids)]
        of_the_data_set = [f"{name}.{metric}" for name in (*ids, ALWAYS_SIMILAR) for metric in METRICS]
        return of_the_pair + of_the_data_set if self.dataset else of_the_pair

    def values(self, comparison: Comparison, policy: Policy, runner: Runner = QUIET) -> dict[str, float]:
        values = dict.fromkeys(self.names(measure.id for measure in comparison.measures), math.nan)
        values |= comparison.scores
        values |= {f"{measure.id}.threshold": policy.untuned(measure) for measure in comparison.measures}
        if self.dataset:
            scored = runner.run(catalogue.load_dataset(self.dataset), comparison.pair.settings, comparison.measures)
            for row in reports.report(scored, policy).rows:
                values |= {f"{row['measure']}.{metric}": row[metric] for metric in METRICS if row[metric] is not None}
        return values
