"""A stand-in for the Pumice site, or any other, on this machine.

with Site({"/prince-apple/data": workbook_bytes, "/broken": 500}) as site:
    read(site.link("/prince-apple"))
    assert site.requests == ["/prince-apple/data"]
"""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Site:
    """Serves `pages`, which may be changed at any time; any other path gives 404.

    A page is bytes, a status, (status, headers, bytes), or a function of the request's handler.
    Its key is a path, with or without the query.
    """

    def __init__(self, pages=None, tls=None):
        self.pages = dict(pages or {})
        self.requests, self.tls = [], tls

    def link(self, path=""):
        return f"http{'s' * bool(self.tls)}://127.0.0.1:{self._server.server_port}{path}"

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if self.tls:
            self._server.socket = self.tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, path = self.server.site, unquote(self.path)
        site.requests.append(path)
        page = site.pages.get(path, site.pages.get(path.partition("?")[0], 404))
        with suppress(OSError):  # the client may give up
            if callable(page):
                page(self)
            elif isinstance(page, bytes):
                self.reply(200, {}, page)
            elif isinstance(page, int):
                self.reply(page, {}, b"")
            else:
                self.reply(*page)

    do_CONNECT = do_GET  # as a proxy is asked for a secure site

    def reply(self, status, headers, body):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *details):
        pass
