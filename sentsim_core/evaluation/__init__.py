"""Metrics, thresholds and significance. This package sees only scores and labels."""
