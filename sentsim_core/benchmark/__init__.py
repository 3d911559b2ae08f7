"""How well measures do on labelled pairs: thresholds, reports and advice."""
