"""What the parent does differently on each system. Each module gives the same names:

GUARDS          the kernel's guards that a worker is expected to put up
PATIENCE        how many times the limit on waiting is granted
CREATION_FLAGS  for `subprocess`
READABLE        the system's own folders that libraries need
executable()    the program that runs this Python
Meter           `read()` gives a worker's processor seconds, and whether it is known to be active
"""

import sys

if sys.platform == "linux":
    from grader.runner.process.systems import linux as system
elif sys.platform == "win32":
    from grader.runner.process.systems import windows as system
else:
    from grader.runner.process.systems import macos as system

__all__ = ["system"]
