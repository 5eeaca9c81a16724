"""Write and read the files that a teacher keeps: folders of outputs, archives, workbooks."""
