"""Scores: the gradebook, and checks before and after."""
