"""Write a result for a person or a program to read. In every format, pupils' text stays text.

- `feedback` is the report in a terminal, whose lines the other formats use too.
- `data`, `markdown` and `junit` are the other formats. Each has a `render`.
- `hints` gives a pupil one hint at a time, and keeps count of them and of their tries.
- `statements` writes the exercises themselves, as pupils read them.
- `terminal` sends text to the output, whatever that can show.
"""
