"""The socket on which the server listens. This module imports little, so that a busy port is reported at once."""

import errno
import socket

from pushviz.errors import InputError

DEFAULT_PORTS = range(8501, 8601)
# Windows reports a port that the system has reserved as a lack of permission.
_PORT_IS_TAKEN = (errno.EADDRINUSE, errno.EACCES)


def listen(address: str, port: int | None) -> socket.socket:
    """Return a socket that listens on the port or, if none is given, on the first free one from 8501."""
    if port is not None and not 0 < port < 65536:
        raise InputError(f"--port must be from 1 to 65535, not {port}.")
    ports = DEFAULT_PORTS if port is None else [port]
    for candidate in ports:
        try:
            return _listen_on(address, candidate)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            if error.errno not in _PORT_IS_TAKEN:
                break
    place = address if port is None else f"{address}, port {port}"
    raise InputError(f"Cannot listen on {place}: {cause}.")


def _listen_on(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    serves_both = address == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((address, port), family=family, dualstack_ipv6=serves_both)
    # Connections inherit this option. Without it, Nagle's algorithm holds back the body of a reply until the browser
    # has acknowledged the headers, which adds 40 ms to every step of a drag.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
