"""Launches from a learning platform, by LTI 1.3. docs/lti.md describes it."""
