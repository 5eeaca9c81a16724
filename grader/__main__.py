# -*- coding: utf-8 -*-
"""`python -m grader`. This file parses on any Python, so that an old one gets a message."""

import sys

if sys.version_info < (3, 8):
    sys.stderr.write(
        "Ce correcteur demande Python 3.8 ou plus récent, et celui-ci est Python %d.%d.\n"
        % sys.version_info[:2]
    )
    sys.exit(2)

# `python -m` puts the working folder first on the path, where a pupil's `random.py` would run.
if sys.argv[0] == __file__ and not (getattr(sys.flags, "safe_path", False) or sys.flags.isolated):
    del sys.path[0]

from grader.cli import main

sys.exit(main())
