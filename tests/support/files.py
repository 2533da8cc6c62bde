"""Files that go to the bot, and files that come back."""

import json
import re

_TOKEN = re.compile(r"[\w-]{12}")


def attached(table, seen):
    attachment, *_ = table.env.backend.get_message(
        seen.message.channel_id, seen.message.id
    ).attachments
    return table.env.backend.cdn.get(attachment["url"])


async def exported(seat, line="/table export"):
    seen = await seat.types(line)
    assert seen.private
    return attached(seat.sitting, seen)


async def preview(seat, content):
    """`content` is bytes, text, or a document to send as JSON."""
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    content = content.encode() if isinstance(content, str) else content
    return await seat.types("/table import", [], file=("file", content))


async def imports(seat, content):
    done = await seat.presses(await preview(seat, content), "Import", [])
    assert done.headline == "Import complete", done
    return done


async def _all_but_uploads(table):
    pieces, journal = await table.everything()
    return {row for row in pieces if row.kind != "upload"}, journal


async def is_rejected(seat, content, *saying):
    before = await _all_but_uploads(seat.sitting)
    seen = await preview(seat, content)
    assert seen.private
    assert {*seen.buttons} <= {"Read as another game", "Pick its game"}, seen
    for text in saying:
        assert text in seen, seen
    assert await _all_but_uploads(seat.sitting) == before


def essence(export):
    """An export's game state, without what an import is meant to change."""
    document = json.loads(export)
    for piece in document["pieces"]:
        for local in ("step", "channel_id", "unconfirmed"):
            piece.pop(local, None)
    text = json.dumps([document["game"], document["pieces"]])
    for at, piece in enumerate(document["pieces"]):
        if _TOKEN.fullmatch(piece["id"]):
            text = text.replace(piece["id"], f"#{at}")
    return json.loads(text)
