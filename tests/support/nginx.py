"""A real nginx on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.support.desk import eventually
from tests.support.programs import ROOT, free_port, program

BARE = """
pid /tmp/nginx.pid;
error_log stderr;
events {}
http {
    access_log /dev/stdout;
    client_body_temp_path /tmp/nginx-body;
    proxy_temp_path /tmp/nginx-proxy;
    fastcgi_temp_path /tmp/nginx-fastcgi;
    uwsgi_temp_path /tmp/nginx-uwsgi;
    scgi_temp_path /tmp/nginx-scgi;
    server {
        listen 8080;
        location /desk/ { proxy_pass http://desk-1:8000/; }
    }
}
"""
"""Every setting of the proxy is left at its default."""


class Nginx:
    """Runs config/nginx.conf with only its addresses and paths changed. `extra` is a file in its desk.d."""

    def __init__(self, *ports, config=None, extra=""):
        self._program = program("nginx", "/usr/sbin")
        # Started by root, its workers run as nobody, who cannot enter pytest's folders.
        self.directory = Path(tempfile.mkdtemp(prefix="desk-nginx-"))
        self.directory.chmod(0o755)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/desk"
        changes = {
            "/tmp/nginx": f"{self.directory}/nginx",
            "/etc/nginx/desk.d": f"{self.directory}/desk.d",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            **{f"desk-{number}:8000": f"127.0.0.1:{port}" for number, port in enumerate(ports, 1)},
        }
        config = config or (ROOT / "config" / "nginx.conf").read_text()
        for old, new in changes.items():
            config = config.replace(old, new)
        assert ":8000" not in config
        (self.directory / "nginx.conf").write_text(config)
        (self.directory / "desk.d").mkdir()
        (self.directory / "desk.d" / "extra.conf").write_text(extra)

    def __enter__(self):
        command = [self._program, "-c", self.directory / "nginx.conf", "-g", "daemon off;"]
        with (self.directory / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        eventually(self._listens)
        return self

    def _listens(self):
        assert self._process.poll() is None, (self.directory / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __exit__(self, *_):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait(30)
        shutil.rmtree(self.directory)
