"""How well measures do on a data set: their verdicts, reports, requirements and advice."""
