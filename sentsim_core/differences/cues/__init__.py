"""Signs that two sentences differ, which need no model."""
