"""The one kind of error that users are meant to read."""


class LabError(Exception):
    """Bad input. The message is plain text that names the cause and, where it can, the cure."""
