"""Signs that two sentences differ in meaning, each pointing at its words."""
