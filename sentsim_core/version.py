"""The release number, which stands in every signature."""

__version__ = "2.0.0"
