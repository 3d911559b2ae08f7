"""Whether text is English, which is all that the tagger, WordNet and the models know."""

from functools import lru_cache
from typing import Any

from sentsim_core.storage.once import Once

_ALONE, _TOGETHER = 0.001, 0.003
"""The least probabilities of English. None of 8,700 English tuning pairs is below them."""
_SURELY_ANOTHER = 0.9
"""The probability of one other language. Of 15,400 English tuning pairs, the highest is 0.7."""
_PIDGIN = "pcm"
"""Nigerian Pidgin, for which English news of Nigeria is taken."""
_READ_CHARACTERS = 1000


def _load() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


_identifier = Once(_load)


def _is_foreign(least_english: float, *texts: str) -> bool:
    languages = dict(_identifier().rank(" ".join(text[:_READ_CHARACTERS] for text in texts)))
    del languages[_PIDGIN]
    return bool(languages.pop("en") < least_english or (texts[1:] and max(languages.values()) > _SURELY_ANOTHER))


@lru_cache(maxsize=512)
def foreign_sides(a: str, b: str) -> str:
    """The letters of the sides that are in another language. Two short texts may show it only together."""
    alone = "".join(side for side, text in zip("AB", (a, b), strict=True) if _is_foreign(_ALONE, text))
    return alone or ("AB" if _is_foreign(_TOGETHER, a, b) else "")
