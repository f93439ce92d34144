"""Why a download failed, and what to do. Messages name the site alone: a link may be secret."""

import math
import ssl
import zlib

import httpx

from orangecontrib.tasteogram.core.errors import Gone, Refusal
from orangecontrib.tasteogram.fetching import NotFound
from orangecontrib.tasteogram.fetching.hosts import Busy
from orangecontrib.tasteogram.i18n import _, ngettext


class SignIn(Exception):
    """The link leads to a page that asks who the user is."""


class OnlyAPage(Exception):
    """A sharing link gives a web page, even in the form that should give its file."""


def explained(error: BaseException, site: str, proxy: str, is_onedrive: bool) -> BaseException:
    """A refusal for any failure that the network can cause; any other error as it is."""
    status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 0
    if isinstance(error, Busy):
        minutes = math.ceil(error.seconds / 60)
        message = ngettext(
            "{site} has had too many requests, and asks for a pause. Try again in {count} minute.",
            "{site} has had too many requests, and asks for a pause. Try again in {count} minutes.",
            minutes,
        )
        return Refusal(message.format(site=site, count=minutes))
    if is_onedrive and (status in (400, 401, 403, 404) or isinstance(error, SignIn | OnlyAPage)):
        message = _(
            "A personal OneDrive opens most of its links only in a browser, even if the file is "
            "shared. Download the file there, and open it as a file."
        )
        return Refusal(message)
    words = _answer(status) if status else _no_answer(error, bool(proxy))
    kind = {404: NotFound, 410: Gone}.get(status, Refusal)
    return kind(words.format(site=site, status=status)) if words else error


def _answer(status: int) -> str:
    """What to say of the site's own error; with places for {site} and {status}."""
    if status == 410:
        return _("{site} says that what was at this link has been deleted.")
    if status == 404:
        return _("{site} has nothing at this link (404), so check the link or key for typos.")
    if status in (401, 403):
        return _(
            "{site} keeps this private ({status}), or needs a sign-in. For a survey, use the "
            "teacher's link. Download any other file in your browser, and open it as a file."
        )
    if status == 407:
        return _proxy_password()
    if status < 500 and status != 408:
        return _(
            "{site} does not accept this link (error {status}). Copy the whole link again, or "
            "download the file in your browser and open it as a file."
        )
    return _("{site} answered with error {status}, so try again in a moment.")


def _no_answer(error: BaseException, by_proxy: bool) -> str:
    """What to say when no file came, with a place for {site}; or "" if it is not the network."""
    if isinstance(error, Refusal):
        return ""
    if isinstance(error, SignIn):
        return _(
            "{site} asks for a sign-in, so this link does not open for just anyone who has it. "
            "Download the file in your browser, and open it as a file."
        )
    if isinstance(error, OnlyAPage):
        return _(
            "{site} answers this link with a web page, and not with the file. It may want a "
            "sign-in. Download the file in your browser, and open it as a file."
        )
    if _is_untrusted(error):
        return _(
            "This computer does not trust the certificate of {site}. If the school's network "
            "inspects secure connections, ask IT to install its certificate. Check the "
            "computer's date too."
        )
    if isinstance(error, TimeoutError):
        return _("{site} took too long to answer, so try again in a moment.")
    if isinstance(error, httpx.ProxyError):
        blocked = _("The school's proxy does not let us reach {site}. Ask IT to allow that site.")
        return _proxy_password() if str(error).startswith("407") else blocked
    if by_proxy and isinstance(error, httpx.ConnectError | ImportError):  # SOCKS needs a package
        return _(
            "The proxy in this computer's network settings cannot be used, so {site} cannot be "
            "reached. Check those settings, or ask IT."
        )
    if isinstance(error, httpx.ConnectError):
        return _("{site} cannot be reached, so check the link and your internet connection.")
    if isinstance(error, httpx.UnsupportedProtocol | httpx.TooManyRedirects):
        return _("{site} does not lead to a file, so check the link.")
    if isinstance(error, httpx.HTTPError | zlib.error):
        return _("The download from {site} broke off, so try again.")
    if isinstance(error, httpx.InvalidURL | ValueError):
        return _("This is not a complete link, so copy it again.")
    return ""


def _proxy_password() -> str:
    return _(
        "The school's proxy wants a password before it lets us reach {site}. Download the file "
        "in your browser and open it as a file, or ask IT."
    )


def _is_untrusted(error: BaseException | None) -> bool:
    """Whether a certificate is at the root of the error. httpx wraps it in errors of its own."""
    while error is not None and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
