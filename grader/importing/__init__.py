"""Turn a teacher's own file into ordinary pack files. `importer` leads it through four stages.

read    finds what is asked, supplied and tested, and runs none of the file's code
record  runs its tests inside a boundary, and keeps what each asks of the pupil's code
draw    works out what to draw, and what the tests assume
write   writes each exercise's files, and adds them to the pack

`subject` takes a whole subject from its two folders instead: what differs is what is asked.
`adding` leads either for the command and for the teacher's page, and words the summary.
"""
