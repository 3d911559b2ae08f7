"""The parts of Errors."""
