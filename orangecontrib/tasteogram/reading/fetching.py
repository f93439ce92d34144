"""Bytes from a link or a file, within the limits. Nothing else in the add-on downloads."""

import io
import ipaddress
import ssl
import threading
import time
from concurrent.futures import Future, wait
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.core.progress import Progress, unwatched
from orangecontrib.tasteogram.i18n import _
from orangecontrib.tasteogram.reading import limits


class NotFound(Refusal):
    """The site answered 404."""


def is_link(address: str) -> bool:
    return address[:8].lower().startswith(("http://", "https://"))


def file_bytes(path: Path, most: int) -> bytes:
    try:
        if path.is_dir():
            raise Refusal(_("{name} is a folder. Choose a file in it.").format(name=path.name))
        if not path.is_file():
            raise FileNotFoundError
        limits.check_size(path.stat().st_size, most)
        return path.read_bytes()
    except FileNotFoundError:
        message = _("There is no file {path}. Check the name, or choose the file again.")
        raise Refusal(message.format(path=path)) from None
    except OSError:
        message = _("{name} cannot be opened. Close it in other programs, and try again.")
        raise Refusal(message.format(name=path.name)) from None


def download(link: str, most: int, progress: Progress = unwatched) -> tuple[bytes, str]:
    """The bytes at a link, and the link that they came from after redirects.

    The transfer has a thread of its own, so that neither the time limit nor cancelling has to
    wait for a silent site. Messages name the site alone: the rest of a link may be secret.
    """
    import httpx  # slow to import, and files do not need it

    transfer = _Transfer(link, most)
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    threading.Thread(target=transfer.run, daemon=True).start()
    try:
        while not wait([transfer.result], timeout=0.05).done:
            progress(transfer.share)
            if time.monotonic() > deadline:
                raise TimeoutError
        return transfer.result.result()
    except httpx.HTTPStatusError as error:
        raise _refused(error.response.status_code, error.request.url.host) from None
    except (TimeoutError, httpx.TimeoutException):
        message = _("{site} took too long to answer, so try again in a moment.")
    except (httpx.ConnectError, httpx.ProxyError):
        message = _("{site} cannot be reached, so check the link and your internet connection.")
    except (httpx.UnsupportedProtocol, httpx.TooManyRedirects):
        message = _("{site} does not lead to a file, so check the link.")
    except httpx.HTTPError:
        message = _("The download from {site} broke off, so try again.")
    except Refusal:
        raise
    except (httpx.InvalidURL, ValueError):
        raise Refusal(_("This is not a complete link, so copy it again.")) from None
    finally:
        transfer.abandoned = True
    raise Refusal(message.format(site=urlsplit(link).hostname or link))


class _Transfer:
    def __init__(self, link: str, most: int) -> None:
        self.link, self.most = link, most
        self.share = 0.0
        self.abandoned = False
        self.result: Future[tuple[bytes, str]] = Future()

    def run(self) -> None:
        try:
            self.result.set_result(self._receive())
        except Exception as error:
            self.result.set_exception(error)

    def _receive(self) -> tuple[bytes, str]:
        import httpx

        client = httpx.Client(
            timeout=limits.SILENCE_SECONDS,
            verify=_certificates(),
            trust_env=not _is_nearby(urlsplit(self.link).hostname or ""),
            headers={"User-Agent": "Orange3-Tasteogram", "Accept-Encoding": "identity"},
        )
        with client:  # it speaks http(s) alone, wherever a redirect points
            request = client.build_request("GET", self.link)
            for _redirect in range(client.max_redirects):
                # Left to itself, httpx would read a redirect's body without any limit.
                response = client.send(request, stream=True, follow_redirects=False)
                if response.next_request is None:
                    break
                response.close()
                request = response.next_request
            else:
                raise httpx.TooManyRedirects("")
            response.raise_for_status()
            expected = int(response.headers.get("Content-Length", 0))
            limits.check_size(expected, self.most)
            content = io.BytesIO()
            for chunk in response.iter_bytes():
                if self.abandoned:
                    break
                content.write(chunk)
                limits.check_size(content.tell(), self.most)
                self.share = min(content.tell() / (expected or self.most), 1)
            return content.getvalue(), str(response.url)


@cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _is_nearby(host: str) -> bool:
    """A survey in the classroom is asked directly, not through the school's proxy."""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host == "localhost"


def _refused(status: int, site: str) -> Refusal:
    if status in (404, 410):
        message = _("{site} has nothing at this link (404), so check the link or key for typos.")
        return NotFound(message.format(site=site))
    if status in (401, 403):
        message = _(
            "{site} keeps this private ({status}), so use the teacher's link, or share the "
            "sheet with anyone who has the link."
        )
    else:
        message = _("{site} answered with error {status}, so try again in a moment.")
    return Refusal(message.format(site=site, status=status))
