"""The error that users read."""


class GraderError(Exception):
    """The job cannot be done. The message is French, and names the file, the place and the cause."""
