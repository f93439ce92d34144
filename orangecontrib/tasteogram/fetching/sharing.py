"""From the link that a Share button gives, which opens a page, to the file behind it.

Services are told by their paths where those are distinctive, as schools have sites of their own.
"""

import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

_GOOGLE_SHEET = re.compile(
    r"(?:/a/[^/]+)?/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(?:/(?:edit|\w*view|pubhtml))?/?"
)
_DRIVE_FILE = re.compile(r"(?:/a/[^/]+)?/file/(?:u/\d+/)?d/([\w-]+)(?:/(?:edit|\w*view))?/?")
_SHAREPOINT_FILE = re.compile(r"/:[a-z]:/[a-z]/.+")
_SHAREPOINT_VIEWER = re.compile(r"(?:/:[a-z]:/r)?(.*/_layouts/15)/doc2?\.aspx", re.IGNORECASE)
_ONEDRIVE_VIEWER = re.compile(r"/(redir|embed|edit|view)(\.aspx)?")
_SIGN_IN = re.compile(
    r"^(accounts\.google|login\.(live|microsoftonline|microsoft))\.com/"
    r"|/(servicelogin|login|sign[-_]?in|authenticate|oauth2/(v2\.0/)?authorize)(\.\w{3,4})?/?$",
    re.IGNORECASE,
)


def direct_link(link: str) -> str:
    """Of Google Sheets and Drive, Dropbox, OneDrive and SharePoint; any other link as it is."""
    try:
        parts = urlsplit(link)
        found = _google(parts) or _dropbox(parts) or _microsoft(parts)
    except ValueError:
        return link
    if found is None:
        return link
    return parts._replace(path=found[0], query=urlencode(found[1]), fragment="").geturl()


def is_sign_in(site: str, path: str) -> bool:
    """Whether a redirect to this place asks the user to sign in."""
    return bool(_SIGN_IN.search(site + path))


_Download = tuple[str, dict[str, str]] | None
"""A path and its query."""


def _google(parts: SplitResult) -> _Download:
    given = dict(parse_qsl(f"{parts.query}&{parts.fragment.replace('?', '&')}"))
    key = {name: given[name] for name in given.keys() & {"resourcekey"}}
    if sheet := _GOOGLE_SHEET.fullmatch(parts.path):
        published, name = sheet.groups()
        form, tab = ("csv", {"gid": given["gid"]}) if "gid" in given else ("xlsx", {})
        if published:
            return f"/spreadsheets/d/e/{name}/pub", {"output": form, **tab, **key}
        return f"/spreadsheets/d/{name}/export", {"format": form, **tab, **key}
    if file := _DRIVE_FILE.fullmatch(parts.path):
        return "/uc", {"export": "download", "id": file[1], **key}
    if parts.hostname == "drive.google.com" and parts.path == "/open" and "id" in given:
        return "/uc", {"export": "download", "id": given["id"], **key}
    return None


def _dropbox(parts: SplitResult) -> _Download:
    is_old = parts.hostname in ("dropbox.com", "www.dropbox.com") and parts.path.startswith("/s/")
    given = dict(parse_qsl(parts.query))
    if (is_old or parts.path.startswith("/scl/fi/")) and "raw" not in given:
        return parts.path, given | {"dl": "1"}
    return None


def _microsoft(parts: SplitResult) -> _Download:
    given = dict(parse_qsl(parts.query))
    if (viewer := _SHAREPOINT_VIEWER.fullmatch(parts.path)) and "sourcedoc" in given:
        return f"{viewer[1]}/download.aspx", {"UniqueId": given["sourcedoc"].strip("{}")}
    if parts.hostname == "1drv.ms" or _SHAREPOINT_FILE.fullmatch(parts.path):
        given.pop("web", None)
        return parts.path, given | {"download": "1"}
    if parts.hostname == "onedrive.live.com" and _ONEDRIVE_VIEWER.fullmatch(parts.path):
        return "/download", given
    return None
