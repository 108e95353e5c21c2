"""Simulated children, for the demo and the benchmarks. They know nothing of how they are judged."""
