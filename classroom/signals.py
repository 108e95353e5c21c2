"""News from actions."""

from django.dispatch import Signal

# With `session_id`: a student's place in that class session may have changed.
# With `revision` and `sign_in_ids` too: that revision changed no other sign-in's place.
# Sent after commit; receivers must not block.
session_changed = Signal()

# With `table_id`: its seats are credited anew. This one comes inside the action's transaction,
# so that the reviews change with it or not at all.
credit_changed = Signal()

# With `exercise`, which has been finished. This too comes inside the action's transaction.
exercise_done = Signal()

# With `session`, inside the transaction that deletes it, and just before.
erasing_session = Signal()
