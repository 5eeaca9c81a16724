"""From a download to each pupil's files."""
