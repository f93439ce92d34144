"""This computer's addresses on the local network, read from its interfaces: nothing is sent."""

import ipaddress
import re
import socket

import psutil

_VIRTUAL = re.compile(
    r"docker|^br-|^veth|virbr|vmnet|vbox|virtual|vpn|^u?tun|^tap|^wg|^bridge", re.I
)


def own_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest first."""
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
