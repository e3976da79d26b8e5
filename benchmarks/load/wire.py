"""Clients that do next to nothing, since the load shares its cores with the server."""

import asyncio
import re
import time
from typing import Any, Self, cast

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame
from websockets.uri import parse_uri

_LENGTH = re.compile(rb"content-length: (\d+)")
_VERSION = re.compile(rb'\{"version":(\d+)')


class Refused(Exception):
    """An answer other than 200."""

    def __init__(self, path: str, answer: bytes) -> None:
        super().__init__(f"{path}: {answer.decode()}")
        self._answer = orjson.loads(answer) if answer.startswith(b"{") else {}
        self.code: str = self._answer.get("error", "")

    def retry_s(self) -> float:
        return float(self._answer.get("details", {}).get("seconds", 0))


class Wire:
    """One HTTP connection."""

    def __init__(self, port: int) -> None:
        self.port = port

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def ask(self, path: str, token: str = "", body: object = None) -> Any:
        if self._reader.at_eof():  # the server has closed an idle connection
            self._writer.close()
            await self.__aenter__()
        content = body if isinstance(body, bytes) else b"" if body is None else orjson.dumps(body)
        head = (
            f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(_LENGTH.findall(headers)[0]))
        if not headers.startswith(b"HTTP/1.1 200"):
            raise Refused(path, answer)
        return orjson.loads(answer) if b"json" in headers else answer.decode()


class Socket(asyncio.Protocol):
    """A page's WebSocket. It takes in every message whole, and reads only a frame's version."""

    def __init__(self, port: int, path: str, hello: dict[str, str]) -> None:
        self.messages = 0
        self._port = port
        self._hello = orjson.dumps(hello)
        url = f"ws://127.0.0.1:{port}/internal/{path}/socket"
        self._protocol = ClientProtocol(parse_uri(url))

    async def __aenter__(self) -> Self:
        first = self.arrival_after(-1)
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self._port)
        await first
        return self

    async def __aexit__(self, *_: object) -> None:
        self._transport.close()

    def arrival_after(self, version: int) -> asyncio.Future[float]:
        """When the first frame of a later version comes."""
        self._seen, self._arrival = version, asyncio.get_running_loop().create_future()
        return self._arrival

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._transport.writelines(self._protocol.data_to_send())

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._arrival.done():
            self._arrival.set_exception(ConnectionError("the server closed a socket"))

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._protocol.send_text(self._hello)
                continue
            self.messages += 1
            if not self._arrival.done():
                version = _VERSION.match(event.data)
                if self._seen < 0 or (version and int(version[1]) > self._seen):
                    self._arrival.set_result(time.perf_counter())
        self._transport.writelines(self._protocol.data_to_send())
