"""The exact layer: a sentence read into amounts, times, identifiers and words, with no model."""
