"""Benchmarks on the real data in `../shared/data`. `make bench` runs them all."""
