"""Write the pages of `grader site`.

- `writing` puts either page in a folder.
- `runtimes` gathers what a page holds whatever its exercises, and `pupils_page` adds those.
- `document` puts that in one HTML file, from `templates/`.
- `subjects` lays an exam subject out, and `previews` shows a data file.
- `demonstrations` reads what a pack lets pupils try their functions on.
"""
