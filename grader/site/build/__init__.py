"""Write the pages of `grader site`.

- `pupils_page` and `teachers_page` choose what each page holds.
- `document` puts that in one HTML file, from `templates/`, with its licences.
- `subjects` lays an exam subject out, and `previews` shows a data file.
- `demonstrations` reads what a pack lets pupils try their functions on.
"""
