"""A PNG put together from strips that were each compressed once. Pillow cannot reuse them."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"
_ADLER_BASE = 65521


class Strip(NamedTuple):
    """Whole lines of a picture in palette mode, compressed apart from all others."""

    deflated: bytes
    checksum: int
    height: int

    @classmethod
    def of(cls, picture: Image.Image) -> Self:
        # Cropping past the left edge gives each line the 0 that says "not filtered".
        lines = picture.crop((-1, 0, picture.width, picture.height)).tobytes()
        packer = zlib.compressobj(2, wbits=-15)
        deflated = packer.compress(lines) + packer.flush(zlib.Z_FULL_FLUSH)
        return cls(deflated, zlib.adler32(lines), picture.height)


def _chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return len(content).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def join_strips(strips: Sequence[Strip], width: int, palette: bytes) -> bytes:
    # Adler-32 of the whole, from those of its parts.
    low, high = 1, 0
    for strip in strips:
        high += (strip.checksum >> 16) + strip.height * (width + 1) * (low - 1)
        low += (strip.checksum & 0xFFFF) - 1
    checksum = struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)
    pixels = b"".join([_ZLIB_HEADER, *(strip.deflated for strip in strips), _LAST_BLOCK, checksum])
    header = struct.pack(">II5B", width, sum(strip.height for strip in strips), 8, 3, 0, 0, 0)
    chunks = ((b"IHDR", header), (b"PLTE", palette), (b"IDAT", pixels), (b"IEND", b""))
    return _SIGNATURE + b"".join(_chunk(*chunk) for chunk in chunks)
