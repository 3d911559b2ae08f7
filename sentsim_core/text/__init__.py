"""From a typed sentence to tagged tokens and phrases."""
