"""Where a survey listens, and where pupils find it."""

import errno
import ipaddress
import socket
from contextlib import suppress
from typing import NamedTuple

import psutil

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

EVERYWHERE = "0.0.0.0"
HERE = "127.0.0.1"
PORT = 8642

_FAR_AWAY = ("192.0.2.1", 9)
"""Reserved for examples, so only the default route leads there."""
_TUNNEL_MTU = 1450
"""A tunnel wraps each packet in another, so its own are smaller than a real network's 1500."""


class _Rank(NamedTuple):
    """What speaks against an address, the weightiest first. Sorting puts the best one first."""

    is_tunnel: bool
    is_off_default_route: bool
    is_router: bool
    is_public: bool
    address: str


def own_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest first. Nothing is sent to find them.

    A VPN may hold the default route, so tunnels come last. Then comes the default route, and after
    it networks that this computer has joined before those that it runs, as for a virtual machine.
    """
    states = psutil.net_if_stats()
    routed = _default_route()
    ranks = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            own = ipaddress.IPv4Interface(f"{entry.address}/{entry.netmask or 24}")
            if own.is_loopback or own.is_link_local:
                continue
            has_small_packets = 0 < states[name].mtu < _TUNNEL_MTU
            rank = _Rank(
                is_tunnel=own.network.prefixlen >= 30 or has_small_packets or bool(entry.ptp),
                is_off_default_route=entry.address != routed,
                is_router=own.ip == own.network.network_address + 1,
                is_public=not own.is_private,
                address=entry.address,
            )
            ranks.append(rank)
    return [rank.address for rank in sorted(ranks)]


def _default_route() -> str:
    """Our address on the default route, or "" if there is none.

    Connecting a datagram socket sends nothing: it only looks the route up.
    """
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)
        return unused.getsockname()[0]
    return ""


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket, or refuse with what the teacher can do."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port {port} is busy. Stop the other survey or program that uses it, "
                "or choose another port."
            )
        else:
            message = _(
                "This computer may not listen at {host}, port {port}. "
                "Choose one of its own addresses, and a port above 1024."
            )
        raise Refusal(message.format(host=host, port=port)) from None
