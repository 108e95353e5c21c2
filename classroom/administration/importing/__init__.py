"""Importing a whole school's list: the upload, the preview and the changes."""
