"""Spot the ways to make a server take a request for one of another method."""

import json
import re
from collections.abc import Iterable
from urllib.parse import unquote_plus

_NAME = re.compile(r"x?(http)?method(override)?|x(original|rewrite)(url|uri|method)")
_NOT_A_LETTER = re.compile("[^a-z]")
_VERBS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "MERGE"}
_FIELD = re.compile(r"(?i)\s*[_. ]method")  # PHP reads a dot or a space as an underscore
_FORM_NAME = re.compile(rb"(?:^|[&;])([^&;=]{7,40})=")
_JSON_FIELD = re.compile(rb'(?i)"[_. ]method"\s*:')
_PART_NAME = re.compile(rb'(?im)^content-disposition:[^\n]{0,200}?\bname *= *"?([^";\r\n]{1,40})')


def in_name(name: str) -> bool:
    return _NAME.fullmatch(_NOT_A_LETTER.sub("", name.lower())) is not None


def in_parameter(name: str, value: str) -> bool:
    # `method` alone is an ordinary name, unless its value is an HTTP verb.
    return in_name(name) and (name.lower() != "method" or value.strip().upper() in _VERBS)


def in_body(body: bytes, content_type: str) -> bool:
    return any(map(_FIELD.fullmatch, _field_names(body, content_type.lower())))


def in_part_of_body(part: bytes, content_type: str) -> bool:
    """For a body that is too large to parse, whose JSON is searched at every depth."""
    in_json = "json" in content_type.lower() and _JSON_FIELD.search(part)
    return bool(in_json) or in_body(part, content_type.lower().replace("json", "-"))


def _field_names(body: bytes, content_type: str) -> Iterable[str]:
    if "multipart/" in content_type:
        yield from (name[1].decode("latin-1") for name in _PART_NAME.finditer(body))
    if "form-urlencoded" in content_type or not content_type:  # Rack takes no type for a form
        names = {name[1] for name in _FORM_NAME.finditer(body)}
        yield from (unquote_plus(name.decode("latin-1")) for name in names)
    if "json" in content_type:
        try:
            value = json.loads(body)
        except (ValueError, RecursionError):
            return
        yield from value if isinstance(value, dict) else ()
