"""Accuracy and speed beside the peers. Run `python -m benchmarks.accuracy` or `python -m benchmarks.speed`."""
