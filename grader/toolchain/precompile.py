"""Replace each Python source of an archive with its bytecode.

`parts.compiled` runs this script under Pyodide, because bytecode suits one version of Python only.
"""

import importlib.util
import marshal
import warnings
import zipfile

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # PEP 552: no source is looked for


def precompile(source_path: str, compiled_path: str) -> None:
    """Write the compiled archive. The source's comment says where it will be unpacked."""
    with zipfile.ZipFile(source_path) as sources, zipfile.ZipFile(compiled_path, "w") as compiled:
        home = sources.comment.decode()
        optimize = 2 if home.endswith(".zip") else 0  # the standard library loses its docstrings
        for name in sources.namelist():
            data = sources.read(name)
            if name.endswith(".py"):
                code = compile(data, f"{home}/{name}", "exec", dont_inherit=True, optimize=optimize)
                name += "c"
                data = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            compiled.writestr(zipfile.ZipInfo(name), data)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    precompile("/tmp/sources.zip", "/tmp/compiled.zip")
