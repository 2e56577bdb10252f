"""Rules in a link, compressed. The checksum tells a damaged link from different rules."""

import base64
import zlib

from docs.playground.drafts import MAX_CHARACTERS, TOO_LONG
from slapkit import InvalidValue

MAX_BYTES = 4 * MAX_CHARACTERS
DAMAGED = "it is damaged or was cut short, so ask for it again"


def encode(toml: str) -> str:
    packed = zlib.compress(toml.encode(errors="replace"), level=9)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def decode(code: str) -> str:
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(base64.urlsafe_b64decode(f"{code}=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise InvalidValue(DAMAGED) from None
    toml = unpacked.decode(errors="replace")
    if len(toml) > MAX_CHARACTERS:
        raise InvalidValue(TOO_LONG)
    if not stream.eof:
        raise InvalidValue(DAMAGED)
    return toml
