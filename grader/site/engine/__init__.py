"""What a page's engine runs, under Pyodide: `pupil` or `teacher`, behind `serving`.
`console` alone runs beside a pupil's code, in a cell.

The screen sends orders and shows answers, both in JSON. It decides nothing about a mark.
"""
