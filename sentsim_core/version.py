"""The release number, which stands in every signature."""

__version__ = "3.0.0"
