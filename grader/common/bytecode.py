"""Keep a read-only kit's bytecode in the user's cache: compiling it more than doubles a run."""

from __future__ import annotations

import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from types import CodeType

# A worker, whose home is not the user's, finds the cache by this environment variable.
_VARIABLE = "NSI_GRADER_BYTECODE"


def keep_elsewhere(package: str) -> None:
    """Keep this package's bytecode in the cache. That of Python's library stays where it is."""
    cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME")
    usual = os.path.join(cache or os.path.expanduser("~/.cache"), "nsi-grader", "bytecode")
    folder = os.environ.setdefault(_VARIABLE, usual)
    homes = (os.path.join(package, ""), os.path.join(os.path.realpath(package), ""))

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType | None:
            earlier, sys.pycache_prefix = sys.pycache_prefix, folder
            try:
                return super().get_code(fullname)
            finally:
                sys.pycache_prefix = earlier

    def finder_for(path: str) -> FileFinder:
        if not os.path.join(path, "").startswith(homes):
            raise ImportError(path)
        return FileFinder(path, (Loader, SOURCE_SUFFIXES))

    if os.path.isabs(folder):
        sys.path_hooks.insert(0, finder_for)
        sys.path_importer_cache.pop(package, None)
