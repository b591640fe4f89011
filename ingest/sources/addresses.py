"""Which addresses a crawl may connect to."""

import socket
from collections.abc import Callable, Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from urllib3.util import parse_url

from ingest.sources.errors import FetchError, TemporaryError
from ingest.sources.version import digest

Resolver = Callable[[str], Sequence[str]]

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")


def system_resolver(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        translated = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or site_local)


def site_of(url: str) -> str:
    """The host, with the port unless it is the scheme's own. Parsed as the HTTP client does."""
    try:
        parts = parse_url(url)
    except ValueError:
        raise FetchError("the link is not a valid URL") from None
    usual = parts.port in (None, _DEFAULT_PORTS.get(parts.scheme or ""))
    return f"{parts.host}" if usual else f"{parts.host}:{parts.port}"


def shown(url: str) -> str:
    """A URL without the parts that may hold a key."""
    return site_of(url) + (parse_url(url).path or "").rstrip("/")


def name_of(url: str) -> str:
    """Addresses that differ only in their query get different names that do not reveal it."""
    query = urlsplit(url).query
    site, _, path = shown(url).partition("/")
    return site + (f"~{digest(query.encode())[:6]}" if query else "") + (path and f"/{path}")


def vetted_addresses(url: str, allowed: Collection[str], resolve: Resolver) -> Sequence[str]:
    """The addresses to connect to. Using these very ones leaves DNS no second answer to give."""
    site = site_of(url)
    addresses = addresses_of(parse_url(url).host or "", resolve)
    if site in allowed or all(map(is_public, addresses)):
        return addresses
    raise FetchError(f"{site} is a private address; to crawl it, add it to sources.allowed_hosts")


def addresses_of(host: str, resolve: Resolver) -> Sequence[str]:
    try:
        return resolve(host.strip("[]"))
    except (OSError, UnicodeError):
        raise TemporaryError(f"{host} was not found in DNS") from None
