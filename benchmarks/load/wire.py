"""An HTTP client that does next to nothing, since the load shares its cores with the server."""

import asyncio
import json
import re
from typing import Any, Self

_LENGTH = re.compile(rb"content-length: (\d+)")


class Wire:
    def __init__(self, port: int) -> None:
        self.port = port

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def ask(self, path: str, token: str = "", body: object = None) -> Any:
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(_LENGTH.findall(headers)[0]))
        if not headers.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path}: {answer.decode()}")
        return json.loads(answer) if b"json" in headers else answer.decode()
