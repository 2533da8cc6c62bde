"""The most that a member can type or create. docs/limits.md states each one."""

REQUEST_LENGTH = 500
SHEET_LENGTH = 2_000
NAME_LENGTH = 64
DICE = 1_000
CHARACTERS = 300
OPEN_ACTIVITIES = 25
TRACKS = 25
TRACK_VALUE = 1_000_000
