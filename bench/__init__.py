"""Benchmarks, and the clients that they and the tests drive a server with."""
