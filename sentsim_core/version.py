"""The release number, which stands in every signature."""

__version__ = "1.0.0"
