"""An attached file as text, however it was saved."""

import codecs
import re

from bot.model.refusal import Refusal

# UTF-32's mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"^```[a-z]*(?=\r?$)", re.MULTILINE)
_GUESSED = "I read it as Western European text. If a name looks wrong, save it as UTF-8."


def decode(content: bytes) -> tuple[str, str]:
    """The text, and a warning if its encoding had to be guessed."""
    if content.startswith(_WORKBOOKS):
        raise Refusal("That is a workbook or an archive. Save the sheet as CSV, and attach that.")
    for encoding, doubt in ((_evident(content), ""), ("cp1252", _GUESSED)):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Old DOS programs end a file with Ctrl-Z, and a chat puts it in a code fence.
            return _FENCE.sub("", text.lstrip("\ufeff").rstrip("\x1a")), doubt
    raise Refusal("That is not text that I can read. Attach JSON or CSV, saved as UTF-8.")


def _evident(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    return {0: "utf-16-be", 1: "utf-16-le"}.get(content[:2].find(0), "utf-8")
