"""Where a survey listens, and where pupils find it."""

import errno
import ipaddress
import re
import socket

import psutil

from orangecontrib.tasteogram.core.errors import Refusal
from orangecontrib.tasteogram.i18n import _

EVERYWHERE, HERE = "0.0.0.0", "127.0.0.1"
PORT = 8642

_VIRTUAL = re.compile(
    r"docker|^br-|^veth|virbr|vmnet|vbox|virtual|vpn|^u?tun|^tap|^wg|^bridge", re.I
)


def own_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest first. Nothing is sent to find them."""
    states, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        for entry in addresses:
            if entry.family == socket.AF_INET and name in states and states[name].isup:
                address = ipaddress.ip_address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    found.append(
                        (bool(_VIRTUAL.search(name)), not address.is_private, str(address))
                    )
    return [address for _virtual, _public, address in sorted(found)]


def no_network_text() -> str:
    return _(
        "This computer is not on a network, so pupils cannot reach the survey. "
        "Connect it to the same Wi-Fi as the tablets."
    )


def listen(host: str, port: int) -> socket.socket:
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
