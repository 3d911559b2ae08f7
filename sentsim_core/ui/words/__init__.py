"""The parts of Words."""
