"""The Penn Treebank tags: their plain names, and what they mean for the measures."""

TAG_NAMES = {
    "NN": "noun", "NNS": "plural noun", "NNP": "name", "NNPS": "plural name",
    "VB": "verb, base form", "VBP": "verb, present", "VBZ": "verb, present with -s", "VBD": "verb, past",
    "VBG": "verb, -ing form", "VBN": "verb, past participle",
    "JJ": "adjective", "JJR": "comparative adjective", "JJS": "superlative adjective",
    "RB": "adverb", "RBR": "comparative adverb", "RBS": "superlative adverb",
    "CD": "number", "FW": "foreign word",
    "DT": "determiner", "PDT": "determiner", "IN": "preposition", "CC": "conjunction", "TO": "“to”",
    "MD": "modal verb", "PRP": "pronoun", "PRP$": "possessive pronoun", "POS": "possessive ending",
    "RP": "particle", "EX": "“there”", "UH": "interjection",
    "WDT": "wh-word", "WP": "wh-word", "WP$": "wh-word", "WRB": "wh-word",
    "SYM": "symbol", "LS": "list mark", "AFX": "affix", "ADD": "address", "XX": "unknown",
}  # fmt: skip

_POS_BY_START = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
WORDNET_POS = {tag: _POS_BY_START[tag[:2]] for tag in TAG_NAMES if tag[:2] in _POS_BY_START}
CONTENT_TAGS = frozenset({*WORDNET_POS, "CD", "FW"})
FINITE_TAGS = ("VBP", "VBZ", "VBD")

BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being"})
HAVE = frozenset({"have", "has", "had", "having"})
DO = frozenset({"do", "does", "did", "doing", "done"})
AUXILIARIES = BE | HAVE | DO
