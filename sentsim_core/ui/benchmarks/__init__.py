"""The parts of Benchmarks."""
