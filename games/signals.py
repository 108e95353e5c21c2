"""News for the layers above."""

from django.dispatch import Signal

# Sent after commit, with `table_id` and `version`, from the event loop or any thread.
# Play waits for the receivers, so they must not block.
table_moved = Signal(use_caching=True)
