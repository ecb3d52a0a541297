"""Serves what fill.sh has left in the current folder: apt's files, a conda channel and one image.

    serve.py PORT    ends when its standard input does
"""

import http.server
import json
import os
import sys
import threading
from pathlib import Path

MANIFEST = json.loads(Path("image/index.json").read_text())["manifests"][0]
RECORDS = [json.loads(path.read_text()) for path in Path("conda").rglob("repodata_record.json")]


def repodata(subdir):
    index = {"info": {"subdir": subdir}, "packages": {}, "packages.conda": {}}
    for record in RECORDS:
        if record["subdir"] == subdir:
            kind = "packages.conda" if record["fn"].endswith(".conda") else "packages"
            index[kind][record["fn"]] = {k: v for k, v in record.items() if k not in ("url", "channel")}
    return json.dumps(index).encode()


def blob(digest):
    return Path("image/blobs", *digest.split(":")).read_bytes()


def find(path):
    """The body and headers for a path; raises OSError or StopIteration if there are none."""
    parts = path.strip("/").split("/")
    if parts == ["v2"]:
        return b"{}", {}
    if parts[:3] == ["v2", "debian", "manifests"]:
        headers = {"Content-Type": MANIFEST["mediaType"], "Docker-Content-Digest": MANIFEST["digest"]}
        return blob(MANIFEST["digest"]), headers
    if parts[:3] == ["v2", "debian", "blobs"]:
        return blob(parts[-1]), {}
    if parts[0] == "conda" and parts[-1] == "repodata.json":
        return repodata(parts[-2]), {}
    if parts[0] == "conda":
        return next(Path("conda").rglob(parts[-1])).read_bytes(), {}
    return Path("apt", parts[-1]).read_bytes(), {}


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        try:
            status, (body, headers) = 200, find(self.path)
        except (OSError, StopIteration):
            status, body, headers = 404, b"", {}
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def handle(self):
        # Engines try TLS first, and would wait for an answer to a greeting that has no line break.
        if self.rfile.peek(1)[:1] == b"\x16":
            self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        else:
            super().handle()

    def log_message(self, *_):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print("ready", flush=True)
sys.stdin.read()
os._exit(0)
