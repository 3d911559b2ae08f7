"""Which entailment models give the verdict, by the settings and `--nli-model`."""

from typing import NamedTuple

from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.models import named
from sentsim_core.models.entailment import LARGE, SMALL
from sentsim_core.models.protocol import EntailmentModel
from sentsim_core.progress import Progress

_STANDS_IN = (
    "The large entailment model is not here, so this is the small one's verdict, which is wrong more often. "
    "Get it with: sentsim setup"
)


class Entailment(NamedTuple):
    profile: str
    first: EntailmentModel
    """It reads every pair."""
    second: EntailmentModel | None = None
    """It decides what the first cannot rule out."""
    options: tuple[str, ...] = ()
    """What a command needs, besides the settings, to choose the same."""
    warning: str = ""


SMALL_ALONE = Entailment("small", SMALL)
_BY_SETTING = {"small": SMALL_ALONE, "large": Entailment("large", LARGE), "auto": Entailment("auto", SMALL, LARGE)}


def size_of(name: str) -> str | None:
    """The size of the model with this name on the hub, if it is one of ours."""
    return next((model.size for model in (SMALL, LARGE) if model.files.name.lower() == name.lower()), None)


def choose(setting: str, name: str) -> Entailment:
    """The models for a setting. A named one replaces "auto", with the small one's profile if it is not ours."""
    if setting != "auto":
        return _BY_SETTING[setting]
    if name:
        size = size_of(name)
        chosen = _BY_SETTING[size] if size else Entailment("small", named.cross_encoder(name))
        return chosen._replace(options=(f"--nli-model={name}",))
    if LARGE.is_present():
        return _BY_SETTING["auto"]
    return SMALL_ALONE._replace(options=("--set", "entailment_model=small"), warning=_STANDS_IN)


def get_ready_for_a_gate(setting: str, name: str, progress: Progress) -> None:
    """Gets the large model or raises, since a gate never lets the small one stand in unasked."""
    try:
        if choose(setting, name).warning:
            LARGE.load(progress)
    except ModelUnavailableError as error:
        remedy = "Or choose the small model, which is wrong more often: --set entailment_model=small"
        raise ModelUnavailableError(f"{error}\n{remedy}") from error
