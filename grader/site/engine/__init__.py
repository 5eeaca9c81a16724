"""The Python that runs inside a page, under Pyodide.

The screen sends orders and shows the answers, both in JSON. It decides nothing about a mark.

- `serving` runs one order.
- `pupil` holds the orders of the pupil's page, and `opening` places a file that is opened.
- `console` is the pupil's console. It alone runs beside a pupil's code, in a WebAssembly worker.

The teacher's page has the rest. `drops` puts together what is dropped on it.

    desk       the orders that open and save the `open_desk`
    exercises  those that change it
    showing    those that show an assignment, try a copy and hand it out
    asking     a question, as it is shown
    hosting    the way to the `workshop`, the worker that alone runs the teacher's code
    teacher    the orders about a class or a `term`
    marksheet  a graded class, with what is typed: its `entries`, and `earlier` results
    reviewing  one exercise across that class
"""
