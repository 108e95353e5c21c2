class BadRoster(Exception):
    """A list that cannot be read. Its message names the cause, for the teacher."""


class Unclear(BadRoster):
    """A list that can be read once the teacher says which sheet or column is which."""
