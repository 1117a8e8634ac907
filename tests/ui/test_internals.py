import socket

from pushviz.ui.internals import send_without_delay


def test_connections_to_a_socket_like_streamlits_send_without_delay():
    with socket.socket() as server, socket.socket(type=socket.SOCK_DGRAM):
        server.bind(("127.0.0.1", 0))
        server.listen()
        send_without_delay()
        with socket.create_connection(server.getsockname()), server.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
