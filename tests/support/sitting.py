"""A table to test at: a typed line or a press goes in, a card and stored state come out.

Only this module and the practice table know simcord.
"""

import functools
import re
from contextlib import asynccontextmanager
from random import Random

import discord
import simcord
import sqlalchemy as sa
from discord import app_commands

from bot.app import build
from bot.model.request import Place
from bot.store import schema
from bot.store.database import Database
from bot.store.tables import StoredTable


class LoadedDice:
    """The faces that a test gave for the next request; seeded ones if it gave none."""

    def __init__(self):
        self.faces = None
        self._random = Random(0)

    def roll(self, sides):
        if self.faces is None:
            return self._random.randint(1, sides)
        assert self.faces, f"the bot rolled a d{sides} that the test did not give"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"the test gave {face} for a d{sides}"
        return face


def as_read(markdown):
    """Markdown as it looks on the screen."""
    unescape = functools.partial(re.sub, r"\\(\W|_)|\*+|~~|`([^`]*)`")
    return unescape(lambda match: match[1] or match[2] or "", markdown)


class Seen:
    """One of the bot's messages. It stays live: an edit shows at once."""

    def __init__(self, message, result=None):
        self.message = message
        self.result = result

    @property
    def embed(self):
        return self.message.embeds[0]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return self.private and self.headline in ("Nothing was changed", "One question first")

    @property
    def headline(self):
        """Without its emoji."""
        return re.sub(r"^[^\x00-\x7f\w]+ ", "", as_read(self.embed.title))

    @property
    def markdown(self):
        fields = [part for field in self.embed.fields for part in (field.name, field.value)]
        return "\n".join(filter(None, [self.embed.title, self.embed.description, *fields]))

    @property
    def footer(self):
        return self.embed.footer.text or ""

    @property
    def text(self):
        return f"{as_read(self.markdown)}\n{self.footer}".strip()

    @property
    def controls(self):
        """By label, or a menu's placeholder."""
        items = [item for row in self.message.components for item in row["components"]]
        return {item.get("label") or item["placeholder"]: item for item in items}

    @property
    def buttons(self):
        return list(self.controls)

    @property
    def followups(self):
        return [Seen(each) for each in self.result.followups if each.id != self.message.id]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class SeenForm:
    refused = False

    def __init__(self, result):
        self.result = result
        self.title = result.modal["title"]
        inputs = [label["component"] for label in result.modal["components"]]
        self.fields = {each["custom_id"]: each for each in inputs}


class Seat:
    """A member, in one channel. `dice` are the faces that the request must roll, all of them."""

    def __init__(self, sitting, actor, channel):
        self.sitting, self.actor, self.channel = sitting, actor, channel
        self.id, self.mention, self.shown = actor.id, actor.mention, f"@{actor.name}"

    def at(self, channel):
        return Seat(self.sitting, self.actor, channel)

    def in_dm(self):
        return Seat(self.sitting, self.actor.user, None)

    async def types(self, line, dice=None, **options):
        name, words = self.sitting.split(line)
        options |= {"request": words} if words else {}
        where = [self.channel] if self.channel else []
        return await self._does(self.actor.slash(*where, name, **options), dice)

    async def presses(self, seen, label, dice=None):
        assert label in seen.controls, f"no {label!r} on {seen}"
        custom_id = seen.controls[label]["custom_id"]
        return await self._does(self.actor.click(seen.message, custom_id=custom_id), dice, seen)

    async def picks(self, seen, menu, *labels, dice=None):
        control = seen.controls[menu]
        values = {option["label"]: option["value"] for option in control["options"]}
        picked = [values[label] for label in labels]
        act = self.actor.select(seen.message, picked, custom_id=control["custom_id"])
        return await self._does(act, dice, seen)

    async def submits(self, form, dice=None, **values):
        """Fields that are not given keep what the form showed."""
        shown = {
            name: [each["value"] for each in field["options"] if each.get("default")]
            if "options" in field
            else field.get("value", "")
            for name, field in form.fields.items()
        }
        return await self._does(self.actor.submit_modal(form.result, shown | values), dice)

    async def suggestions(self, line):
        name, words = self.sitting.split(line)
        choices = await self.actor.autocomplete(self.channel, name, "request", words)
        assert len(choices) <= 25
        assert all(each["name"] == each["value"] and len(each["name"]) <= 100 for each in choices)
        return [each["value"] for each in choices]

    async def is_refused(self, line, *saying):
        """Type a line, or press `(card, label)`: the reply is private, and nothing changes."""
        before = await self.sitting.everything()
        seen = await (self.types(line, []) if isinstance(line, str) else self.presses(*line, []))
        assert seen.private, seen
        for text in saying:
            assert text in seen, seen
        assert await self.sitting.everything() == before
        return seen

    async def _does(self, act, dice, pressed=None):
        loaded = self.sitting.dice
        loaded.faces = None if dice is None else list(dice)
        result = await act
        left, loaded.faces = loaded.faces, None
        assert result.acknowledged, "the interaction went unanswered"
        if result.modal:
            return SeenForm(result)
        message = result.response or pressed.message
        # A press that only took the buttons off its card is answered by the card that follows.
        retired = pressed and message.id == pressed.message.id and not message.components
        if result.followups and (retired or not message.embeds):
            message = result.followups[0]
        # A secret roll answers in private, and then posts the stub that stands for it.
        stubs = [each for each in result.followups if each.embeds[0].title.startswith("🔒")]
        if stubs and message.ephemeral and not pressed:
            message = stubs[0]
        seen = Seen(message, result)
        assert not left, f"{left} were not rolled: {seen}"
        return seen


class Sitting:
    """A channel that has never seen the bot. Nobody holds the GM's seat until they take it."""

    def __init__(self, env, database, path, dice):
        self.env, self.database, self.path, self.dice = env, database, path, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.player, self.friend = map(self.seat, ("GM", "Player", "Friend"))

    def seat(self, name, roles=(), **permissions):
        if permissions:
            granted = discord.Permissions(**permissions)
            roles = [*roles, self.guild.create_role(name, permissions=granted)]
        actor = self.guild.add_member(self.env.create_user(name), roles=roles)
        return Seat(self, actor, self.channel)

    def split(self, line):
        name, _, words = line.removeprefix("/").partition(" ")
        if isinstance(self.env.bot.tree.get_command(name), app_commands.Group):
            sub, _, words = words.partition(" ")
            name = f"{name} {sub}"
        return name, words

    def messages(self, channel=None, viewer=None):
        """The bot's public messages, and a viewer's private ones, oldest first."""
        channel = channel or self.channel
        history = channel.history(viewer=viewer and viewer.actor)
        stored = (self.env.backend.get_message(channel.id, each.id) for each in history)
        shown = [Seen(simcord.ResponseMessage(self.env, each)) for each in stored]
        return [each for each in shown if viewer or not each.private]

    async def restart(self):
        await self.database.close()
        self.database = await Database(self.path).open()
        await self.env.restart_bot(build(self.database, dice=self.dice))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def stored(self, channel=None):
        """The table, as the next request would load it."""
        place = Place((channel or self.channel).id)
        return await self.database.read(lambda connection: StoredTable(connection, place).table)

    async def character(self, name):
        return next(each for each in (await self.stored()).characters if each.name == name)

    async def track(self, character, name):
        return (await self.character(character)).track(name).value

    async def rows(self, query):
        return await self.database.read(lambda connection: connection.execute(query).all())

    async def journal(self):
        return await self.rows(sa.select(schema.journal).order_by(schema.journal.c.id))

    async def everything(self):
        pieces = sa.select(schema.pieces).where(schema.pieces.c.kind != "long_words")
        return set(await self.rows(pieces)), await self.journal()


@asynccontextmanager
async def sit_down(path):
    dice = LoadedDice()
    database = await Database(path).open()
    # Not simcord.run, which must be left in the context that entered it, as no fixture is.
    env = simcord.Env(build(database, dice=dice), settle_timeout=10)
    # simcord otherwise idles for 50 ms after every request.
    env._settle_internal = functools.partial(env._settle_internal, idle=0.001)
    await env.start()
    sitting = Sitting(env, database, path, dice)
    try:
        yield sitting
    finally:
        await env.shutdown()
        await sitting.database.close()
    env.raise_errors()
