"""The parts of Lists."""
