"""Write and read the files that a teacher keeps: folders of outputs, archives, workbooks.

outputs       a set of files, written into a folder that people also use
cells         tables as CSV, and what a spreadsheet makes of a cell
workbooks     tables as XLSX
archives      ZIP archives in memory
json_records  dataclasses as JSON, and back
user_folders  one user's caches, and the packs that they trust
raised_questions  those of a pack's questions that copies have raised
"""
