"""Lone surrogates: a Python string can hold them, and no file, database or page can."""


def encodable(text: str) -> str:
    """The text with each lone surrogate replaced."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
