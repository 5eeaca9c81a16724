"""Import a subject from its two folders. What differs is asked, and the rest is supplied.

folders      reads the pupils' files and the corrected ones
questions    cuts the statement into its numbered questions
differences  finds what the correction has written, mended or tested
parts        gives each difference its question, and each question its parts
importer     writes the parts, and leaves to the teacher those that cannot be marked
"""
