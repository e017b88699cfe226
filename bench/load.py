"""Keep a server busy. The client is bare sockets, so that it takes far less time than the server does."""

import selectors
import socket
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import httptools

from bench.servers import Server

CONNECTIONS = 8
_PATIENCE = 60  # seconds


class Load(NamedTuple):
    seconds: float  # a request: the inverse of the rate
    cpu_seconds: float  # the server's, a request
    waits: list[float]  # each request's, from sending it to the end of its reply
    errors: int


def get(path: str, headers: Mapping[str, str]) -> bytes:
    lines = [f"GET {path} HTTP/1.1", "Host: 127.0.0.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def load(server: Server, requests: Sequence[bytes]) -> Load:
    """Each connection sends its next request once it has the last one's whole reply."""
    waiting, waits, errors = iter(requests), [], 0
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for _ in range(CONNECTIONS):
            line = _Line(stack.enter_context(server.connect()))
            selector.register(line.socket, selectors.EVENT_READ, line)
        cpu, start = server.cpu_seconds(), time.perf_counter()
        for key in selector.get_map().values():
            key.data.send(next(waiting, b""))
        while len(waits) < len(requests):
            if not (ready := selector.select(_PATIENCE)):
                raise RuntimeError(f"The server gave no reply in {_PATIENCE} seconds.")
            for key, _ in ready:
                if (line := key.data).receive():
                    waits.append(time.perf_counter() - line.sent)
                    errors += line.parser.get_status_code() != 200
                    line.send(next(waiting, b""))
        seconds, cpu = time.perf_counter() - start, server.cpu_seconds() - cpu
    return Load(seconds / len(requests), cpu / len(requests), waits, errors)


class _Line:
    def __init__(self, connection: socket.socket) -> None:
        self.socket, self.parser = connection, httptools.HttpResponseParser(self)

    def send(self, request: bytes) -> None:
        self.sent, self.answered = time.perf_counter(), False
        self.socket.sendall(request)

    def receive(self) -> bool:
        """Whether the reply is now whole."""
        if not (data := self.socket.recv(1 << 16)):
            raise RuntimeError("The server closed a connection.")
        self.parser.feed_data(data)
        return self.answered

    def on_message_complete(self) -> None:
        self.answered = True
