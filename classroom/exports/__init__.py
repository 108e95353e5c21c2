"""Everything that is stored about a student, a class or a teacher. docs/privacy.md has the format.

Each part is built from a list of what it may hold, so a new field is never exported by accident.
"""
