"""An interaction as a request."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.chat.custom_ids import FOLDED, decode
from bot.chat.uncached import uncached
from bot.model.card import MENU
from bot.model.request import LISTS, Member, Place, Request
from bot.model.text import clean


def typed(interaction: discord.Interaction, words: str) -> Request:
    assert interaction.command
    verb = interaction.command.qualified_name
    return Request(interaction.id, _member(interaction), _place(interaction), verb, clean(words))


def pressed(interaction: discord.Interaction) -> Request:
    """From a button, a menu or a form."""
    data: dict[str, Any] = dict(interaction.data or {})
    if data["custom_id"].startswith(FOLDED):
        data = {"custom_id": data["values"][0]}
    control = decode(data["custom_id"])
    message_id = interaction.message.id if interaction.message else None
    inputs = list(_inputs(data.get("components", ())))
    if "values" in data:
        inputs.append({"custom_id": MENU, "values": data["values"]})
    return Request(
        # Under the question's own id, a second answer to it is a repeat.
        message_id if control.once and message_id else interaction.id,
        _member(interaction),
        _place(interaction),
        control.verb,
        clean(control.words),
        on=control.on,
        long_words=control.long_words,
        message_id=message_id,
        in_private=bool(interaction.message and interaction.message.flags.ephemeral),
        screen=control.screen,
        fields={each["custom_id"]: _written(each) for each in inputs if "value" in each},
        chosen={each["custom_id"]: tuple(each["values"]) for each in inputs if "values" in each},
    )


def _written(box: dict[str, Any]) -> str:
    lines = filter(None, map(clean, (box["value"] or "").splitlines()))
    return ("; " if box["custom_id"] in LISTS else " ").join(lines)


def _inputs(components: Any) -> Iterator[dict[str, Any]]:  # noqa: ANN401
    for component in components:
        for given in component.get("components") or [component.get("component", component)]:
            if given.get("type") == discord.ComponentType.radio_group.value:
                picks = [given["value"]] if given.get("value") else []
                yield {"custom_id": given["custom_id"], "values": picks}
            else:
                yield given


def _member(interaction: discord.Interaction) -> Member:
    user = interaction.user
    cached = user.roles if isinstance(user, discord.Member) else ()
    roles = uncached(interaction).roles | {role.id for role in cached}
    if interaction.guild_id:
        # The payload leaves out @everyone, whose id is the server's.
        roles |= {interaction.guild_id}
    name = clean(user.display_name) or user.name
    return Member(user.id, name, roles, interaction.permissions.manage_channels)


def _place(interaction: discord.Interaction) -> Place:
    channel = interaction.channel
    assert channel
    if isinstance(channel, discord.Thread):
        # Where the bot cannot see the parent, only tags mark a forum post.
        is_post = isinstance(channel.parent, discord.ForumChannel) or uncached(interaction).tagged
        if not (is_post or channel.is_private()):
            return Place(channel.id, interaction.guild_id, channel.parent_id)
    return Place(channel.id, interaction.guild_id, group=interaction.context.private_channel)
