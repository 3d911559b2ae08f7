"""A rough test of whether text is English, which is all that the tagger and WordNet know."""

import re
import unicodedata

_ENGLISH = frozenset(
    "the a an of and to in is are was were be it that this for on with as at by from not you he she we they i "
    "my his her their have has had do does did will would can what where when who how why which there but or ".split()
)
# Small words of German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Polish, Turkish and Indonesian.
_OTHER = frozenset(
    "der die das ist und nicht ein eine ich sie wir sind mit auf für wie wo zu den dem im sehr heute le la les "
    "est une un et je il elle nous vous pas des du dans sur avec pour ce cette qui que très où el los las es "
    "una y por para con está esta muy del qué cómo dónde hace hoy en de di che non è sono gli della molto oggi "
    "uma não são muito você hoje het een niet zijn ik van voor och är att det jag inte jest nie się czy bir ve "
    "bu çok yang dan ini tidak ".split()
)


def looks_foreign(text: str) -> bool:
    """True if most letters are not Latin, or if another language's small words outnumber those of English."""
    letters = [char for char in text if char.isalpha()]
    if not text.isascii():
        latin = sum(unicodedata.name(char, "").startswith("LATIN") for char in letters)
        if 2 * latin < len(letters):
            return True
    # A capital inside the sentence marks a name, as in Los Angeles.
    words = [word.lower() for at, word in enumerate(re.findall(r"[^\W\d_]+", text)) if at == 0 or not word.istitle()]
    other, english = sum(word in _OTHER for word in words), sum(word in _ENGLISH for word in words)
    return other >= 2 and other > english
