"""What a worker does to itself before it runs a pupil's code. None of it needs privileges.

`kernel` is this system's module, whose `contain(settings)` puts up the guards that it can, and
names them. `executor.audit` works everywhere.
"""

import sys

if sys.platform == "linux":
    from grader.runner.process.guards import linux as kernel
elif sys.platform == "win32":
    from grader.runner.process.guards import windows as kernel
else:
    from grader.runner.process.guards import macos as kernel

__all__ = ["kernel"]
