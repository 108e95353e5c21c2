"""Deleting for good. docs/privacy.md says what goes with what."""
