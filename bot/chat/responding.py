"""The ways to answer one interaction, before and after it has been deferred."""

import discord

from bot.chat import rendering
from bot.model.card import Card, Form


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._thinking = False

    @property
    def reaches_channel(self) -> bool:
        """An app that is installed only to a user can answer, but cannot edit old messages."""
        interaction = self._interaction
        guest = interaction.is_user_integration() and not interaction.is_guild_integration()
        return not guest or interaction.context.dm_channel

    @property
    def pressed_in_private(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    async def defer(self) -> None:
        """Buy time. A command's placeholder is private, since it shows what was typed."""
        self._thinking = self._interaction.message is None
        await self._interaction.response.defer(thinking=self._thinking, ephemeral=True)

    async def ask(self, form: Form) -> None:
        if self._interaction.response.is_done():
            # A form can only be the first response.
            await self.post(Card("That took too long", ["Please try it again."], private=True))
        else:
            await self._interaction.response.send_modal(rendering.modal(form))

    async def replace(self, card: Card) -> None:
        """Turn the pressed message into the card."""
        if self._interaction.response.is_done():
            await self._interaction.edit_original_response(**rendering.edit(card))
        else:
            await self._interaction.response.edit_message(**rendering.edit(card))

    async def retire(self) -> None:
        """Take the buttons off the pressed message."""
        if self._interaction.response.is_done():
            await self._interaction.edit_original_response(view=None)
        else:
            await self._interaction.response.edit_message(view=None)

    async def post(self, card: Card) -> int | None:
        """Send the card as a new message, and return that message's id."""
        interaction, parts = self._interaction, rendering.message(card)
        if not interaction.response.is_done():
            sent = await interaction.response.send_message(ephemeral=card.private, **parts)
            return sent.message_id
        if self._thinking and not card.private:
            # A follow-up would take the placeholder's place, and be private too.
            await interaction.edit_original_response(content="Sorry for the wait.")
        self._thinking = False
        return (await interaction.followup.send(ephemeral=card.private, wait=True, **parts)).id


class Speaker:
    """Posts in a channel unasked, as a deadline must."""

    reaches_channel = True

    def __init__(self, channel: discord.abc.Messageable) -> None:
        self._channel = channel

    async def post(self, card: Card) -> int | None:
        return None if card.private else (await self._channel.send(**rendering.message(card))).id
