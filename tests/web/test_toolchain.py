"""The first use, behind a proxy and in a folder with an odd name."""

import contextlib
import http.server
import os
import threading
import urllib.request

import pytest
from support import ROOT, run

from grader.common.errors import GraderError
from grader.toolchain import bundling


class _Refusing(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_error(404)

    do_CONNECT = do_GET

    def log_message(self, *ignored):
        pass


@contextlib.contextmanager
def refusing_server():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Refusing) as server:
        server.asked, server.address = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("scheme", "is_an_exception"), [("https", False), ("http", False), ("http", True)]
)
def test_deno_downloads_through_the_systems_proxy(scheme, is_an_exception, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with refusing_server() as proxy, refusing_server() as registry:
        exceptions = [registry.address] if is_an_exception else []
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{scheme}://{registry.address}")
        monkeypatch.setattr(urllib.request, "getproxies", lambda: {scheme: proxy.address})
        monkeypatch.setattr(urllib.request, "proxy_bypass", lambda host: host in exceptions)
        with pytest.raises(GraderError, match="HTTPS_PROXY"):
            bundling.folder.__wrapped__()
    assert (bool(proxy.asked), bool(registry.asked)) == (not is_an_exception, is_an_exception)
    assert all(registry.address in path for path in proxy.asked)


def test_the_cache_may_have_any_name(tmp_path):
    odd = tmp_path / "Zoé d'Aulne (lycée) #1 100% %41 a,b;c&d [x] $y"
    odd.mkdir()
    folders = {"XDG_CACHE_HOME": str(odd), "TMPDIR": str(odd)}
    done = run(tmp_path, ROOT / "exemples/ex5.py", "--confinement", "wasm", **folders)
    assert "Note : 17/20" in done.stdout, done.stderr
