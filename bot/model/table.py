"""A channel's state, in memory for one request."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.model.character import Character
from bot.model.piece import KINDS, Piece
from bot.model.track import Counter, Track

P = TypeVar("P", bound=Piece)


@dataclass(frozen=True)
class Record:
    """A piece as it is stored. `position` keeps pieces in the order that they were made."""

    id: str
    kind: str
    position: int
    payload: str

    def read(self) -> Piece:
        return KINDS[self.kind].model_validate_json(self.payload)


@dataclass(frozen=True)
class Edit:
    """A piece that was made (no `before`), changed, or removed (no `after`)."""

    piece: Piece
    before: Record | None
    after: Record | None


class Table:
    def __init__(self, table_id: int, records: Iterable[Record] = ()) -> None:
        self.id = table_id
        self._records = {record.id: record for record in records}
        self._pieces = {record.id: record.read() for record in self._records.values()}
        self._positions: dict[str, int] = {}

    def load(self, records: Iterable[Record]) -> None:
        """Take in stored pieces that were not at hand, so that they can be changed or removed."""
        for record in records:
            if record.id not in self._records:
                self._records[record.id] = record
                self._pieces[record.id] = record.read()

    def all(self, kind: type[P]) -> list[P]:
        """The pieces of a class, oldest first."""
        # Not isinstance: through pydantic's abstract base classes it is several times slower.
        return [piece for piece in self._pieces.values() if kind in type(piece).__mro__]  # type: ignore[misc]

    def first(self, kind: type[P]) -> P | None:
        return next(iter(self.all(kind)), None)

    def get(self, kind: type[P], piece_id: str) -> P | None:
        piece = self._pieces.get(piece_id)
        return piece if isinstance(piece, kind) else None

    def add(self, piece: P) -> P:
        self._pieces[piece.id] = piece
        return piece

    def put_back(self, record: Record) -> Piece:
        """Make a piece as it once was, in its old place in the order."""
        self._positions[record.id] = record.position
        return self.add(record.read())

    def remove(self, piece: Piece) -> None:
        del self._pieces[piece.id]

    def nest(self, piece: P, within: Piece) -> P:
        """Give a new piece an id under another's, so that its buttons load them both."""
        self._pieces.pop(piece.id, None)
        piece.id = f"{within.id}.{piece.id[:6]}"
        return self.add(piece)

    @property
    def characters(self) -> list[Character]:
        return self.all(Character)

    def counter(self, name: str) -> Track | None:
        return next((each.track for each in self.all(Counter) if each.track.name == name), None)

    def untouched(self) -> "Table":
        """The table as it was loaded."""
        return Table(self.id, self._records.values())

    def story(self) -> list[Edit]:
        """The edits that history keeps."""
        return [edit for edit in self.edits() if edit.piece.in_history]

    def edits(self) -> list[Edit]:
        """Everything that differs from what was loaded."""
        position = max((record.position for record in self._records.values()), default=0)
        edits = []
        for piece in self._pieces.values():
            before, payload = self._records.get(piece.id), piece.model_dump_json()
            if before is None:
                position += 1
                at = self._positions.get(piece.id, position)
                edits.append(Edit(piece, None, Record(piece.id, piece.kind, at, payload)))
            # An older payload may lack a newer field's default, which is no change.
            elif payload != before.payload and piece != before.read():
                after = Record(piece.id, piece.kind, before.position, payload)
                edits.append(Edit(piece, before, after))
        gone = (record for record in self._records.values() if record.id not in self._pieces)
        return edits + [Edit(record.read(), record, None) for record in gone]
