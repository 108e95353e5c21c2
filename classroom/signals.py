"""News from actions."""

from django.dispatch import Signal

# With `session_id`: a student's place in that class session may have changed.
# Sent after commit; receivers must not block.
session_changed = Signal()

# With `table_id`: its seats are credited anew. This one comes inside the action's transaction,
# so that the reviews change with it or not at all.
credit_changed = Signal()

# An exercise was finished. Sent after commit; receivers must not block.
exercise_done = Signal()
