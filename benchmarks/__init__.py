"""Run `python -m benchmarks` from the checkout. docs/performance.md gives each method."""
