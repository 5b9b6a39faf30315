"""What the tests and the benchmarks share: a loopback Discord, real processes, real databases."""
