"""The notebook's module under Pyodide 0.26, which is Basthon's and Capytale's."""

import json
import subprocess

from support import EX5, ROOT, run

from grader.toolchain import machine

# As Basthon does: the module is a file of the working folder, and each cell is added to `In`.
KERNEL = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.FS.writeFile("correcteur.py", Deno.readFileSync(Deno.args[0]));
python.runPython("import sys; print(sys.version_info[:2]); In = ['']");
for (const cell of JSON.parse(Deno.args[1])) {
  python.globals.get("In").append(cell);
  python.runPython(cell);
  console.log("<cellule>");
}
"""
SWALLOWING = (
    "def vote(classes):\n    while True:\n        try:\n            len(classes)\n"
    "        except:\n            pass\n"
)


def test_it_gives_the_kits_feedback_and_stops_loops(node_modules, tmp_path):
    run(tmp_path, "kit", "carnets", "--notebook", "--devoir", "ex5")
    run(tmp_path, "kit", "kit", "--devoir", "ex5")
    slip = (ROOT / "exemples/ex5.py").read_text("utf-8")
    (tmp_path / "kit/ex5.py").write_text(slip, "utf-8")
    start = json.loads((tmp_path / "carnets/ex5.ipynb").read_bytes())["cells"][1]["source"]
    cells = [start, slip, "corriger()", SWALLOWING, "corriger()", EX5, "corriger()", "print('fin')"]
    (node_modules.parent / "kernel.js").write_text(KERNEL)
    command = [machine.deno(), "run", "-R", "--node-modules-dir=manual", "kernel.js"]
    output = subprocess.run(
        [*command, tmp_path / "carnets/correcteur.py", json.dumps(cells)],
        cwd=node_modules.parent,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout.split("<cellule>\n")
    assert output[0] == "(3, 12)\n"
    in_a_kit = run(tmp_path / "kit", "ex5.py", "--trace").stdout.partition("Pour un")[0]
    assert output[2].replace(".ipynb", ".py").replace(", cellule 2", "").startswith(in_a_kit)
    assert "boucle infinie" in output[4]
    assert "Note indicative : 20/20\n" in output[6]
    assert output[7] == "fin\n"
