"""What other systems need, as far as it can be shown on this one."""

import os
import sys
from types import SimpleNamespace

import pytest
from support import program, write

from grader.model.exercise import Limits
from grader.runner import scratch
from grader.runner.interface import Policy
from grader.runner.process import access
from grader.runner.process.backend import ProcessBackend
from grader.runner.workers import Workers

KEY_READ, KEY_WRITE = 0x20019, 0x20006


def outcome_of(body):
    with ProcessBackend() as backend, Workers(backend, Policy(Limits())) as runner:
        return runner.run(program(body), [[]]).outcomes[0]


def test_matplotlib_finds_the_windows_folder(monkeypatch):
    monkeypatch.setenv("WINDIR", "C:\\Windows")
    assert outcome_of("return os.environ['WINDIR']").value == "C:\\Windows"


@pytest.mark.parametrize(
    ("event", "is_allowed"),
    [
        (f"'winreg.OpenKey', 1, 'Fonts', {KEY_READ}", True),
        ("'winreg.ConnectRegistry', None, 1", True),
        ("'winreg.EnumValue', 1, 0", True),
        (f"'winreg.OpenKey', 1, 'Run', {KEY_WRITE}", False),
        ("'winreg.ConnectRegistry', 'serveur', 1", False),
        ("'winreg.SetValue', 1, 'a', 1, 'b'", False),
    ],
)
def test_only_a_library_may_read_the_registry_and_nobody_may_write_it(
    event, is_allowed, tmp_path, monkeypatch
):
    write(
        tmp_path,
        {"polices.py": f"import sys\nsys.audit({event})\n", "polices.dist-info/METADATA": ""},
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert (outcome_of("import polices").failure is None) == is_allowed
    assert outcome_of(f"sys.audit({event})").failure.kind == "SandboxRefusal"


def test_an_editor_that_embeds_python_is_not_started_as_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_exec_prefix", str(write(tmp_path, {"python.exe": ""})))
    assert (
        access.interpreter("PyScripter.exe")
        == access.interpreter("")
        == str(tmp_path / "python.exe")
    )
    assert access.interpreter("pythonw.exe") == "pythonw.exe"


def test_a_junction_is_not_walked_into(tmp_path, monkeypatch):
    """Windows says that one is a folder and no link. Only its reparse tag tells."""
    outside = write(tmp_path / "dehors", {"dossier/fichier": "intact"})
    (tmp_path / "scratch").mkdir()
    (tmp_path / "scratch/jonction").symlink_to(outside)

    class Entries(list):
        def __enter__(self):
            return self

        def __exit__(self, *exception):
            pass

    def as_on_windows(folder):
        return Entries(
            SimpleNamespace(
                path=path,
                is_dir=lambda follow_symlinks, path=path: os.path.isdir(path),
                stat=lambda follow_symlinks, path=path: SimpleNamespace(
                    st_reparse_tag=int(os.path.islink(path))
                ),
            )
            for path in (os.path.join(folder, name) for name in os.listdir(folder))
        )

    monkeypatch.setattr(os, "scandir", as_on_windows)
    monkeypatch.setattr(scratch.shutil, "rmtree", lambda *arguments, **options: None)
    scratch.remove(str(tmp_path / "scratch"))
    assert (outside / "dossier/fichier").read_text() == "intact"


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_landlocks_folders_stay_open_and_take_none_of_the_pupils_files():
    """On WSL 2's 9p mounts, a rule lasts only while its folder is open."""
    with ProcessBackend() as backend:
        if "landlock" in backend.start(Policy(Limits())).missing_guards:
            pytest.skip("this kernel lacks Landlock")
    held = (
        "[os.readlink(f'/proc/self/fd/{n}') for n in os.listdir('/proc/self/fd') if int(n) >= 32]"
    )
    folders, scratch_folder = outcome_of(f"return {held}, os.getcwd()").value
    assert {scratch_folder, os.path.realpath(os.path.dirname(os.__file__))} <= set(folders)
    assert outcome_of("return len([open(str(n), 'w') for n in range(20)])").value == 20
