"""The pupil's page and the teacher's page, which grade in a browser.

- `build` writes a page, as one HTML file, on the teacher's computer.
- `engine` is the Python that runs inside a page.

What a page shows is in `grader/typescript/`, and its interpreter comes from `grader.toolchain`.
"""
