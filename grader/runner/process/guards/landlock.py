"""Landlock: read only the libraries, write only the scratch folder, reach no port or process."""

from __future__ import annotations

import os
import sys
from struct import pack

from grader.runner.process.guards.libc import syscall
from grader.runner.process.guards.unix import MAX_OPEN_FILES

assert sys.platform == "linux"

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_READ_DIR = 1 << 3
_REMOVE_DIR = 1 << 4
_REMOVE_FILE = 1 << 5
_MAKE_DIR = 1 << 7
_MAKE_FILE = 1 << 8
_REFER = 1 << 13
_TRUNCATE = 1 << 14
_READ = _READ_FILE | _READ_DIR
_OF_A_FILE = _READ_FILE | _WRITE_FILE | _TRUNCATE
_OF_ITS_OWN = _READ | _OF_A_FILE | _MAKE_FILE | _MAKE_DIR | _REMOVE_FILE | _REMOVE_DIR | _REFER
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many file rights each knows; then 16
_BIND_AND_CONNECT = _SIGNALS_AND_SOCKETS = 0b11


def restrict(readable: list[str], listable: list[str], scratch: str) -> bool:
    version = syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    if version < 1:
        return False
    handled = (1 << _RIGHTS_BY_VERSION.get(version, 16)) - 1
    network = _BIND_AND_CONNECT if version >= 4 else 0
    scopes = _SIGNALS_AND_SOCKETS if version >= 6 else 0
    attributes = pack("QQQ", handled, network, scopes)
    ruleset = syscall(_CREATE_RULESET, attributes, len(attributes), 0)
    if ruleset < 0:
        return False
    rules = [(scratch, _OF_ITS_OWN), (os.devnull, _OF_A_FILE), ("/proc/self", _READ)]
    rules += [(path, _READ_DIR) for path in listable]
    rules += [(path, _READ) for path in readable]
    descriptors = [
        _allow(ruleset, path, rights & handled, n) for n, (path, rights) in enumerate(rules)
    ]
    is_restricted = syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    if not is_restricted:  # open folders would be a way round the audit hook
        for descriptor in filter(None, descriptors):
            os.close(descriptor)
    return is_restricted


def _allow(ruleset: int, path: str, rights: int, rank: int) -> int | None:
    """Add a rule, and give the descriptor that is kept open for it.

    On WSL 2's 9p mounts, a rule is lost once its folder's descriptor is closed. Ours are numbered
    above the limit on open files, so that they take none of the pupil's.
    """
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return None
    if not os.path.isdir(path):
        rights &= _OF_A_FILE
    syscall(_ADD_RULE, ruleset, _PATH_BENEATH, pack("=Qi", rights, descriptor), 0)
    try:
        return os.dup2(descriptor, MAX_OPEN_FILES + rank)
    except OSError:
        return None
    finally:
        os.close(descriptor)
