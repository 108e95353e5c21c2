"""Runs of lessons on one topic, with a check at each end."""
