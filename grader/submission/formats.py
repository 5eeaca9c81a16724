"""Tell a program from the other files that get handed in."""

from __future__ import annotations

import re

CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
WEB_PAGE = "une page web"

_FIRST_BYTES = {
    b"%PDF": "un document PDF",
    b"\x89PNG": "une image PNG",
    b"\xff\xd8\xff": "une image JPEG",
    b"GIF8": "une image GIF",
    b"RIFF....WEBP": "une image WebP",
    b"....ftyp": "une photo ou une vidéo",
    b"BM....\0\0\0\0": "une image BMP",
    b"II\\*\0|MM\0\\*": "une image TIFF",
    b"\\{\\\\rtf": "un document de traitement de texte (RTF)",
    b"\xd0\xcf\x11\xe0": "un document de traitement de texte ou de tableur (Word, Excel)",
    b"PK\x03\x04.{26}mimetype": "un document de traitement de texte ou de tableur (LibreOffice)",
    b"PK\x03\x04.{0,4000}word/": "un document de traitement de texte (Word)",
    b"PK\x03\x04.{26}(\\[Content_Types|_rels/|docProps/|xl/)": "un document Office (Word, Excel)",
    b"PK\x03\x04": "une archive ZIP",
    b"Rar!|7z\xbc\xaf|\x1f\x8b": "une archive",
    b"(?i)(\xef\xbb\xbf)?\\s*<(!doctype html|html|p|pre|div)\\b": WEB_PAGE,
}
_STARTS_OF_CODE = (b"#", b"\n", b"\r", b"def", b"from", b"import", b'"', b"'", b"{\n", b'{"')


def other_format(data: bytes) -> str | None:
    """What the file is, if its first bytes show that it is no program."""
    if data.startswith(_STARTS_OF_CODE):  # spares most runs the compiling of every pattern
        return None
    for pattern, kind in _FIRST_BYTES.items():
        if re.match(pattern, data[:4096], re.DOTALL):
            return kind
    return None
