"""Timing the real process against a loopback Discord. Run with `python -m benchmarks`."""
