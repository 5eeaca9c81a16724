"""The Python that runs inside a page, under Pyodide.

The screen sends orders and shows the answers, both in JSON. It decides nothing about a mark.

- `serving` runs one order, which is a function of `pupil` or of `teacher`.
- `pupil` holds the orders of the pupil's page, and `opening` places a file that is opened.
- `console` is the pupil's console. It alone runs beside a pupil's code, in a WebAssembly worker.
- `teacher` holds the orders of the teacher's page. It puts the `drops` together, shows a class as a
  `marksheet`, or a `term`, and reads what is typed from `entries` and from `earlier` results.
"""
