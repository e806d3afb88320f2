"""Redaction of replies: mask a credential wherever a vendor repeats it, in any common encoding.

RE2 does the scanning, since it takes linear time and lets go of the interpreter's lock.
"""

import base64
import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import product

import re2

MASK = b"[redacted:credential]"

# One way to write a secret: for each of its places, what may stand there, the longest last.
_Form = list[tuple[bytes, ...]]

_SHORTEST_ENCODED = 8  # below this, an encoded form would match by chance
_OPENING = 47  # places, which are 24 characters and their gaps
# What may stand between two characters: UTF-16's zero byte, or a line end in wrapped base64.
_GAP = (
    *(b"", b"\0", b"\n", b"\r\n", rb"\n", rb"\r\n"),
    *map(b"".join, product((b"", b"%0d", b"%0D"), (b"%0a", b"%0A"))),
)
_ENTITIES = {"&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos"}
_URL_SAFE = {"+": "-", "/": "_"}


@lru_cache(maxsize=128)
def redactor(secrets: tuple[str, ...]) -> "Redactor":
    return Redactor(secrets)


class Redactor:
    def __init__(self, secrets: tuple[str, ...]) -> None:
        longest_first = sorted(filter(None, {*secrets}), key=len, reverse=True)
        self._forms = [form for secret in longest_first for form in _forms(secret)]
        # A long secret's whole pattern is slow, so it runs only where an opening was found.
        openings = [form[:_OPENING] for form in self._forms]
        self._opening = _compiled(openings)
        self._longest, self._longest_opening = _longest(self._forms), _longest(openings)
        spellings = {each for form in self._forms for place in {*form} for each in place}
        self._alphabet = bytes({*b"".join(spellings)})
        first = {each[:1] for form in self._forms for each in form[0]}
        self._first = re.compile(b"|".join(map(re.escape, first)))

    @cached_property
    def _whole(self) -> re.Pattern[bytes]:
        return _compiled(self._forms)

    def __call__(self, data: bytes) -> bytes:
        return self._replace(data, lambda _: MASK)

    def may_be_in(self, data: bytes) -> bool:
        return bool(self._forms and self._opening.search(data))

    def in_place(self, data: bytes) -> bytes:
        """At the same length, for a download of a stated size, or a file with offsets."""
        return self._replace(data, lambda found: b"*" * len(found[0]))

    def settled_until(self, data: bytes) -> int:
        """Up to where it can be masked without knowing what follows."""
        safe = self._unfinished_at(data)
        start = max(0, safe - self._longest)
        if safe < len(data) and self._opening.search(tail := data[start:]):
            spans = (found.span() for found in self._whole.finditer(tail))
            return next((start + a for a, b in spans if a < safe - start < b), safe)
        return safe

    def _unfinished_at(self, data: bytes) -> int:
        """Where a secret may begin that runs past the end. With none, the length."""
        if not self._forms:
            return len(data)
        opened = self._opening.search(data[-self._longest :])
        tail = data[-(self._longest if opened else self._longest_opening) :]
        start = len(data) - len(tail) + len(tail.rstrip(self._alphabet))
        for found in self._first.finditer(data, start):
            if any(_runs_past_the_end(form, data, found.start()) for form in self._forms):
                return found.start()
        return len(data)

    def _replace(self, data: bytes, mask: Callable[[re.Match[bytes]], bytes]) -> bytes:
        return self._whole.sub(mask, data) if self.may_be_in(data) else data


class StreamRedactor:
    """Masks across the borders of chunks. It holds back only what could begin a secret."""

    def __init__(self, redactor: Redactor, *, same_length: bool) -> None:
        self._redactor, self._held = redactor, b""
        self._mask = redactor.in_place if same_length else redactor

    def feed(self, chunk: bytes) -> bytes:
        data = self._held + chunk
        safe = self._redactor.settled_until(data)
        self._held = data[safe:]
        return self._mask(data[:safe])

    def finish(self) -> bytes:
        return self._mask(self._held)


def _runs_past_the_end(form: _Form, data: bytes, start: int) -> bool:
    reached = {start}
    for place in form:
        near_the_end = (at for at in reached if len(data) - at < len(place[-1]))
        if any(each.startswith(data[at:]) for at in near_the_end for each in place):
            return True
        reached = {at + len(each) for at in reached for each in place if data.startswith(each, at)}
        if not reached:
            break
    return False


def _longest(forms: list[_Form]) -> int:
    return max((sum(len(place[-1]) for place in form) for form in forms), default=0)


def _compiled(forms: list[_Form]) -> re.Pattern[bytes]:
    options = re2.Options()
    options.encoding, options.log_errors = re2.Options.Encoding.LATIN1, False
    options.max_mem = 2**22 + 2**11 * sum(map(len, forms))
    pattern: re.Pattern[bytes] = re2.compile(b"|".join(map(_pattern, forms)), options)
    return pattern


def _pattern(form: _Form) -> bytes:
    return b"".join(map(_alternatives, form))


@lru_cache(maxsize=512)
def _alternatives(place: tuple[bytes, ...]) -> bytes:
    return b"(?:%b)" % b"|".join(re2.escape(each) for each in reversed(place))


def _forms(secret: str) -> list[_Form]:
    forms = [_with_gaps(map(_spellings, secret))]
    if len(secret) < _SHORTEST_ENCODED:
        return forms
    raw = secret.encode()
    for offset in range(3):
        # Inside a longer base64 text, these characters depend on the secret alone.
        encoded = base64.b64encode(bytes(offset) + raw).decode()
        own = encoded[-(-offset * 8 // 6) : (offset + len(raw)) * 8 // 6]
        places = ((c.encode(),) if c.isalnum() else _spellings(c, _URL_SAFE[c]) for c in own)
        forms.append(_with_gaps(places))
    for digits in {raw.hex(), raw.hex().upper()}:
        forms.append([(digit.encode(),) for digit in digits])
    return forms


def _with_gaps(places: Iterable[tuple[bytes, ...]]) -> _Form:
    return [each for place in places for each in (_GAP, place)][1:]


@lru_cache(maxsize=512)
def _spellings(character: str, *more: str) -> tuple[bytes, ...]:
    """The character as it is, URL-encoded once or twice, or escaped for JSON or HTML."""
    code = ord(character)
    hexes = {"".join(each) for each in product(*({d, d.upper()} for d in f"{code:02x}"))}
    ways = {character, *more, *(a + b for a in ("%", "%25", r"\u00", r"\\u00") for b in hexes)}
    if not character.isalnum():
        ways |= {"\\" * count + character for count in (1, 2, 3)}
        ways |= {f"&#{code};", f"&#0{code};", *(f"&#x{digits};" for digits in hexes)}
    if character in _ENTITIES:
        ways.add(f"&{_ENTITIES[character]};")
    return tuple(sorted((way.encode() for way in ways), key=lambda way: (len(way), way)))
