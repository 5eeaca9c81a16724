"""Run under Pyodide, by `parts.compiled`: the same archive, with bytecode for each source."""

import importlib.util
import marshal
import warnings
import zipfile

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # PEP 552: no source is looked for


def main() -> None:
    warnings.simplefilter("ignore")
    with zipfile.ZipFile("/tmp/sources.zip") as sources:
        home = sources.comment.decode()
        optimize = 2 if home.endswith(".zip") else 0  # the standard library loses its docstrings
        with zipfile.ZipFile("/tmp/compiled.zip", "w") as compiled:
            for name in sources.namelist():
                data = sources.read(name)
                if name.endswith(".py"):
                    code = compile(data, f"{home}/{name}", "exec", 0, True, optimize)
                    name += "c"
                    data = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                compiled.writestr(zipfile.ZipInfo(name), data)


if __name__ == "__main__":
    main()
