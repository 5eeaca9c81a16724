"""What every worker runs, on any system.

- `requests` serves a request, and writes the replies.
- `loading` loads its program, and `stand_ins` makes the helpers that we supply.
- `calling` makes one call, and `playing` one session. Authoring uses them for the teacher's code.
- `work` stops a batch that is too slow, or a loop that gets nowhere.
- `trying` tries the candidates of a repair, and `meter` bounds their turns and their values.
- `guards` are those that need nothing of the system.

A worker starts for each copy, so these modules import very little. They set `TYPE_CHECKING`
themselves, because importing `typing` would add 6 % to the grading of one file.
"""
