"""Which boundary is chosen. `tests/web` tries the WebAssembly one itself."""

import subprocess
import sys
from unittest.mock import Mock

import pytest
from support import EX5, default_grader, write

from grader.cli import confinement, main
from grader.cli.confinement import confined
from grader.toolchain import bundling, machine, parts


@pytest.fixture
def a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"copies/ana.py": EX5}))
    monkeypatch.setattr(confinement, "kernel_holds", lambda grader: False)
    bundling.folder.cache_clear()
    machine.deno.cache_clear()
    return ["classe", "copies", "--devoir", "ex5"]


@pytest.mark.parametrize(
    ("choice", "has_a_kernel", "is_own_code", "is_webassembly"),
    [
        (None, True, False, False),
        (None, False, False, True),
        (None, False, True, False),
        ("wasm", True, True, True),
        ("leger", False, False, False),
        ("noyau", True, False, False),
    ],
)
def test_other_peoples_code_always_has_a_boundary(
    choice, has_a_kernel, is_own_code, is_webassembly, monkeypatch
):
    monkeypatch.setattr(confinement, "kernel_holds", lambda grader: has_a_kernel)
    monkeypatch.setattr(parts, "for_deno", lambda libraries: None)
    with confined(default_grader(), choice, is_own_code) as grader:
        assert grader.backend.is_webassembly == is_webassembly


def test_without_any_a_class_is_not_graded_unless_the_teacher_says_so(
    a_class, monkeypatch, capsys, tmp_path
):
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setenv("PATH", "")
    assert main(a_class) == 2
    said = capsys.readouterr().err
    assert "demande Deno" in said and "--confinement leger" in said
    assert main([*a_class, "--confinement", "noyau"]) == 2
    assert not (tmp_path / "resultats").exists()
    assert main([*a_class, "--confinement", "Léger"]) == 0


def test_a_first_use_without_a_network_says_so_and_leaves_no_page(
    a_class, monkeypatch, capsys, tmp_path
):
    failure = subprocess.CalledProcessError(1, "deno", stderr=b"error sending request")
    monkeypatch.setattr(bundling, "deno", lambda: "deno")
    monkeypatch.setattr(subprocess, "run", Mock(side_effect=failure))
    assert main(["site", "page"]) == 2
    said = capsys.readouterr().err
    assert "Internet la première fois" in said and "error sending request" in said
    assert not (tmp_path / "page").exists()
