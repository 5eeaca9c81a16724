"""What Linux and macOS share: resource limits, and the calls that raise no audit event."""

from __future__ import annotations

import os
import resource
import sys

from grader.worker.loading import refuse

assert sys.platform != "win32"

MAX_OPEN_FILES = 32  # with the size of a file, it bounds the files that have no name
_FILES_TO_FILL_THE_FOLDER = 4


def limit(kind: int, value: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    resource.setrlimit(kind, (value, value))


def limit_files(megabytes: int) -> None:
    limit(resource.RLIMIT_FSIZE, megabytes * 2**20 // _FILES_TO_FILL_THE_FOLDER)
    limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    limit(resource.RLIMIT_CORE, 0)


def limit_memory(megabytes: int) -> None:
    limit(resource.RLIMIT_AS, megabytes * 2**20)


def close_silent_doors() -> None:
    import _posixsubprocess
    import posix

    vars(_posixsubprocess)["fork_exec"] = lambda *arguments: refuse("processus")
    for module in (os, posix):
        for name in ("mkfifo", "mknod"):
            setattr(module, name, lambda *arguments, **named: refuse("fichier"))
