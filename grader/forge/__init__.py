"""Grade a pupil's repository on each push, for GitHub Actions, Classroom 50 and GitLab."""
