import zipimport

import pytest

from grader.storage.archives import unzipped, zipped
from grader.toolchain.precompile import precompile


@pytest.mark.parametrize(("home", "docstring"), [("/lib/site", "Doc."), ("/lib/python.zip", None)])
def test_sources_become_bytecode_that_imports_alone(home, docstring, tmp_path):
    source, compiled = tmp_path / "source.zip", tmp_path / "compiled.zip"
    source.write_bytes(zipped({"m.py": b'"Doc."\nx = 6 * 7', "data.txt": b"kept"}, comment=home))
    precompile(str(source), str(compiled))
    files = unzipped(compiled.read_bytes())
    assert (sorted(files), files["data.txt"]) == (["data.txt", "m.pyc"], b"kept")
    code, names = zipimport.zipimporter(str(compiled)).get_code("m"), {}
    exec(code, names)
    assert (names["x"], names.get("__doc__"), code.co_filename) == (42, docstring, f"{home}/m.py")
