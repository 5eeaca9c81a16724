"""Grade pupils' Python functions, and explain in French what is wrong.

Importing this package loads next to nothing: a pupil's `random.py` may be first on `sys.path`.
"""

import os
import sys


def _is_a_read_only_kit():  # type: () -> bool
    """Tell whether Python could not keep a kit's bytecode. Windows calls any folder writable."""
    is_a_kit = os.path.isfile(os.path.join(__path__[0], "kit.json"))
    is_cached = os.path.isfile(globals().get("__cached__") or "")
    return is_a_kit and not (is_cached and os.access(__path__[0], os.W_OK))


if sys.version_info >= (3, 8) and not sys.dont_write_bytecode and _is_a_read_only_kit():
    from grader.common.bytecode import keep_elsewhere

    keep_elsewhere(__path__[0])
