"""The database as a whole: locking, migrating, backing up and restoring it."""
