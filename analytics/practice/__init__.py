"""Practice puzzles: making them, choosing the next one, and showing it."""
