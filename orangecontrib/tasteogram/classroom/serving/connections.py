"""Room for a class's connections. A browser holds six, and macOS allows a program 256 files."""

import sys
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import psutil
from waitress.channel import HTTPChannel

MOST = 2000
_SPARE_FILES = 48
"""For the survey's file, its pictures and the rest of Orange."""
_SPARE_CONNECTIONS = 8
_IDLE_SECONDS = 0.3


def connection_limit() -> int:
    """A low limit on this program's open files is raised first, where the system lets us."""
    if sys.platform == "win32":
        return 500  # what select() takes there
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return MOST
    if files < 1024:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))
            files = 1024
    return max(min(files - psutil.Process().num_fds() - _SPARE_FILES, MOST), 20)


def make_room(channels: Collection[Any], limit: int) -> None:
    """Near the limit, close the connections that are idle longest. A browser opens new ones."""
    if (excess := len(channels) + _SPARE_CONNECTIONS - limit) > 0:
        idle = sorted(filter(_is_idle, channels), key=lambda channel: channel.last_activity)
        for channel in idle[:excess]:
            channel.will_close = True


def _is_idle(channel: Any) -> bool:
    """Between requests. One that is new, or was just answered, is given time to ask."""
    if not isinstance(channel, HTTPChannel):
        return False
    is_busy = channel.requests or channel.request or channel.total_outbufs_len
    return not is_busy and time.time() - channel.last_activity > _IDLE_SECONDS
