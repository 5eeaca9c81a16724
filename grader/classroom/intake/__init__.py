"""Lead from a download to each pupil's files. It grades nothing.

files       lists the files of a folder or a ZIP, and sets aside those that are no pupil's
contents    tells by its contents whether a file is work
hand_ins    holds the records that the next modules share
platforms   recognises the layouts of Capytale, Moodle and cloned repositories
scorm       recognises Moodle's report on a SCORM activity, whose `interactions` hold the code
sources     groups all the files into hand-ins: by platform, by folder, or by their names
matching    gives each hand-in to its pupils, or puts it before the teacher
versions    finds the hand-ins, and the files, that are versions of one copy
chronology  reads in a path when some work came
"""
