"""News from actions, sent after commit. Receivers must not block."""

from django.dispatch import Signal

# With `session_id`: a student's place in that class session may have changed.
session_changed = Signal()
