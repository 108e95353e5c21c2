class CannotDo(Exception):
    """An action that was refused and changed nothing. Its message is for the person who asked."""
