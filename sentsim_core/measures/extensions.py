"""What the user adds to SentSim, by flags or by the environment."""

import json
import os
from dataclasses import astuple, dataclass


def _paths_in(variable: str) -> tuple[str, ...]:
    return tuple(path for path in os.environ.get(variable, "").split(os.pathsep) if path)


@dataclass(frozen=True)
class Extensions:
    plugins: tuple[str, ...] = ()
    lessons: tuple[str, ...] = ()
    embedding_model: str = ""
    nli_model: str = ""

    @staticmethod
    def from_environment() -> "Extensions":
        return Extensions(
            _paths_in("SENTSIM_PLUGINS"),
            _paths_in("SENTSIM_LESSONS"),
            os.environ.get("SENTSIM_EMBEDDING_MODEL", ""),
            os.environ.get("SENTSIM_NLI_MODEL", ""),
        )

    @staticmethod
    def loads(text: str) -> "Extensions":
        plugins, lessons, embedding_model, nli_model = json.loads(text)
        return Extensions(tuple(plugins), tuple(lessons), embedding_model, nli_model)

    def dumps(self) -> str:
        """The extensions as one argument, which is how the command hands them to the app."""
        return json.dumps(astuple(self))

    def plus(self, flags: "Extensions") -> "Extensions":
        """Paths add up, and a model named by a flag wins."""
        return Extensions(
            (*self.plugins, *flags.plugins),
            (*self.lessons, *flags.lessons),
            flags.embedding_model or self.embedding_model,
            flags.nli_model or self.nli_model,
        )
