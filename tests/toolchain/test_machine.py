"""Other people's machines. `tests/web/test_toolchain.py` tries the real Deno on them."""

import os
import platform
import sys
import urllib.request
from importlib import import_module
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from support import ROOT

from grader.common.errors import GraderError
from grader.storage.user_folders import web_cache
from grader.toolchain import machine

tomllib = import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
posix = pytest.mark.skipif(os.name == "nt", reason="needs links and shell scripts")

SYSTEMS = [  # and whether Deno has a wheel for it
    ("win32", "AMD64", True),
    ("win32", "ARM64", False),
    ("win32", "x86", False),
    ("darwin", "arm64", True),
    ("darwin", "x86_64", True),
    ("linux", "x86_64", True),
    ("linux", "aarch64", True),
    ("linux", "armv7l", False),
    ("linux", "i686", False),
    ("freebsd14", "amd64", False),
]


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder of the PATH, on a machine where pip has installed no Deno."""
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "mac_ver", lambda: ("", (), ""))
    machine.deno.cache_clear()
    yield tmp_path
    machine.deno.cache_clear()


def install(folder, script):
    (folder / "deno").write_text(script)
    (folder / "deno").chmod(0o755)
    return str(folder / "deno")


def refusal():
    with pytest.raises(GraderError) as raised:
        machine.deno()
    return str(raised.value)


def advice_on(system, processor, library, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(machine, "_on_the_path", lambda: None)
        patch.setattr(sys, "platform", system)
        patch.setattr(platform, "machine", lambda: processor)
        patch.setattr(platform, "libc_ver", lambda: library)
        return refusal()


@pytest.mark.parametrize(("system", "processor", "has_a_wheel"), SYSTEMS)
def test_pip_is_asked_for_deno_and_advised_only_where_it_has_one(
    system, processor, has_a_wheel, programs, monkeypatch
):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

    def asks_for_deno(lines):
        there = {"sys_platform": system, "platform_machine": processor}
        return any(x.name == "deno" and x.marker.evaluate(there) for x in map(Requirement, lines))

    always, extra = project["dependencies"], project["optional-dependencies"]["web"]
    assert asks_for_deno(always) == (has_a_wheel and system != "linux")
    assert asks_for_deno(always + extra) == has_a_wheel
    advice = advice_on(system, processor, ("glibc", "2.36"), monkeypatch)
    assert ('pip install ".[web]"' in advice) == has_a_wheel == ("deno.com" not in advice)


def test_every_extra_for_teachers_installs_on_a_32_bit_windows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needed = map(Requirement, project["dependencies"] + extras["web"] + extras["explorer"])
    there = {"sys_platform": "win32", "platform_machine": "x86"}
    names = {x.name for x in needed if not x.marker or x.marker.evaluate(there)}
    assert "pip" in names and not names & {"deno", "matplotlib"}


def test_githubs_own_actions_are_versions_that_run_on_node_24():
    oldest = {"checkout": 5, "setup-python": 6, "upload-pages-artifact": 5, "deploy-pages": 5}
    files = [*ROOT.glob(".github/workflows/*.yml"), *ROOT.glob("grader/kit/models/github*.yml")]
    jobs = [job for file in files for job in yaml.safe_load(file.read_bytes())["jobs"].values()]
    used = [step.get("uses", "") for job in jobs for step in job["steps"]]
    versions = [x.removeprefix("actions/").split("@v") for x in used if x.startswith("actions/")]
    assert {name for name, _ in versions} == set(oldest)
    assert all(int(version) >= oldest[name] for name, version in versions)


@pytest.mark.parametrize("library", [("", ""), ("musl", "1.2.5"), ("glibc", "2.17")])
def test_pip_is_not_advised_with_another_c_library(library, programs, monkeypatch):
    advice = advice_on("linux", "x86_64", library, monkeypatch)
    assert "pip ne le fournit pas" in advice and "--professeur" in advice


@posix
def test_the_users_own_deno_serves_unless_it_is_too_old(programs):
    install(programs, "#!/bin/sh\necho 'deno 1.46.3 (stable)'")
    assert "est plus ancien" in refusal()
    path = install(programs, "#!/bin/sh\necho 'deno 2.10.0 (stable)'")
    assert machine.deno() == path


@posix
def test_a_deno_among_the_copies_is_never_run(programs, monkeypatch):
    install(programs, "#!/bin/sh\necho 'deno 2.9.9'")
    monkeypatch.chdir(programs)
    monkeypatch.setenv("PATH", ".:")
    assert "n'est pas installé" in refusal()


@posix
@pytest.mark.parametrize(
    ("macos", "script", "said"),
    [
        ("11.7.10", "#!/bin/sh\necho 'dyld: no symbol' >&2; exit 1", ["dyld", "macOS 12"]),
        ("10.16", "#!/bin/sh\nkill -9 $$", ["macOS 12"]),
        ("14.2", "#!/bin/sh\nexit 3", ["code 3", "antivirus"]),
        ("", "not a program", ["erreur du système"]),
    ],
)
def test_a_deno_that_does_not_start_is_not_blamed_on_the_network(
    macos, script, said, programs, monkeypatch
):
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
    install(programs, script)
    message = refusal()
    assert all(words in message for words in ["Deno ne démarre pas", *said])


@pytest.mark.parametrize(
    ("registry", "variables"),
    [
        ("", {"HTTPS_PROXY": "proxy.invalid"}),
        ("https://far.invalid", {"HTTPS_PROXY": "proxy.invalid"}),
        ("https://near.invalid", {}),
        ("http://far.invalid", {}),
    ],
)
def test_deno_is_given_the_proxy_that_the_system_has_for_the_registry(
    registry, variables, monkeypatch
):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry)
    monkeypatch.setattr(urllib.request, "getproxies", lambda: {"https": "proxy.invalid"})
    monkeypatch.setattr(urllib.request, "proxy_bypass", lambda host: host == "near.invalid")
    assert machine.proxy_variables() == variables


@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
def test_the_cache_is_named_by_where_the_system_has_put_it(tmp_path, monkeypatch):
    """As under the Microsoft Store's Python, the folder moves only once it is created."""
    asked, real = tmp_path / "AppData", tmp_path / "LocalCache"
    mkdir = Path.mkdir

    def redirecting(path, **options):
        if not asked.exists():
            mkdir(real)
            asked.symlink_to(real)
        os.makedirs(path, exist_ok=True)

    monkeypatch.setenv("XDG_CACHE_HOME", str(asked))
    monkeypatch.setattr(Path, "mkdir", redirecting)
    assert web_cache() == real.resolve() / "nsi-grader" / "web"
