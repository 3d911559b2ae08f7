"""The parts that pages are made of: widgets in, a core call, and a drawing out."""
