"""Puzzle sheets and cards, for a day without devices."""
