"""The app's address, as it may be passed on to others."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit


def without_credentials(address: str) -> str:
    """
    >>> without_credentials("https://ada:s3cret@example.org:8443/class/")
    'https://example.org:8443/class/'
    """
    return re.sub(r"^([^/]*//)?[^/?#]*@", r"\1", address)


def shareable(address: str) -> str:
    """The address without any user or password, or nothing if it would lead each reader to their own machine.

    >>> shareable("https://example.org/class/"), shareable("http://localhost:8501/"), shareable("http://[::1]/")
    ('https://example.org/class/', '', '')
    """
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https")
    is_public = is_web and parts.hostname and not _is_own_machine(parts.hostname)
    return without_credentials(address) if is_public else ""


def _is_own_machine(host: str) -> bool:
    try:
        number = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified
