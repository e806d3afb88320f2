"""Send a reply's head and the start of its body as one packet, which saves both ends a wake-up."""

import asyncio

_SMALL = 2**16


class CorkedTransport:
    """Stands in for the transport of one reply. It holds the first write until the next."""

    __slots__ = ("_held", "_is_first", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._held, self._is_first = transport, b"", True

    def write(self, data: bytes) -> None:
        if self._is_first:
            self._held, self._is_first = data, False
            if b"\r\ncontent-length: " not in data:  # so its body may be long in coming
                asyncio.get_running_loop().call_soon(self._flush)
        elif len(data) < _SMALL:
            held, self._held = self._held, b""
            self._transport.write(held + data)
        else:
            self._flush()
            self._transport.write(data)

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self._transport.is_closing():
            self._transport.write(held)
