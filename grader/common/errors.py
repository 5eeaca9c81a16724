"""The error that users read."""


class GraderError(Exception):
    """The job cannot be done. Its French message names the file, the place and the cause."""

    @property
    def reason(self) -> str:
        """Return the cause alone, for a list that already names the file."""
        return str(self).split(" : ", 1)[-1].rstrip(".")
