"""Which cards to post and which to redraw. No action has to think about it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b

from bot.engine.answer import Answer, Drawn, ready, ready_form
from bot.model.activity import Activity, Show
from bot.model.bookkeeping import Posting, posting_id
from bot.model.card import Card, Form, Later
from bot.model.refusal import Refusal
from bot.model.scene import Scene
from bot.model.table import Edit, Table
from bot.model.text import dotted
from bot.play.dispatch import choose
from bot.play.game import Reply
from bot.play.map_cards import MapCard, board_of, map_holder
from bot.play.play import Play
from bot.words import scan


def answer_with(play: Play, reply: Reply, edits: Sequence[Edit]) -> Answer:
    if isinstance(reply, Form):
        return Answer(ready_form(reply, play))
    if isinstance(reply, Later):
        return Answer(Card(""), later=reply)
    card, shows, shown = reply, None, None
    others = [*_reposts(play)]
    if isinstance(reply, Show) and reply.result:
        card, shown = reply.result, reply.activity.id
        others.append(_following(play, reply))
    elif isinstance(reply, Show):
        card, shows, shown = _show(play, reply)
        card = _pinging(card, reply, play.table) if reply.pings else card
    assert isinstance(card, Card)
    if play.notices:
        card = replace(card, lines=[*card.lines, *play.notices])
    if edits:
        others += _redraws(play.table, edits, {shown, *(drawn.activity for drawn in others)})
    finish = partial(ready, play=play)
    redraws = [replace(drawn, card=finish(drawn.card)) for drawn in others]
    asides = [*map(finish, play.asides)]
    return Answer(finish(card), shows, redraws, asides, spent=play.spent)


def _reposts(play: Play) -> Iterator[Drawn]:
    for activity in play.reposts:
        posting = play.table.get(Posting, posting_id(activity.id))
        yield replace(_draw(play.table, activity, posting), anew=True)


def _following(play: Play, show: Show) -> Drawn:
    """The board that goes with a move's result."""
    activity = show.activity
    drawn = _draw(play.table, activity, play.table.get(Posting, posting_id(activity.id)))
    if show.anew:
        activity.channel_id = play.request.place.channel_id
    return replace(drawn, card=_pinging(drawn.card, show, play.table), anew=show.anew)


def _pinging(card: Card, show: Show, table: Table) -> Card:
    """A ping outlasts the board above it, so it names the scene and not the round."""
    activity, card = show.activity, replace(card, pings=show.pings)
    if show.pings and set(show.pings) <= _to_act(activity, table):
        return replace(card, ping_text=f"{activity.title} waits for you", awaits=activity.id)
    return (
        replace(card, ping_text=dotted(activity.title, card.headline))
        if activity.finished
        else card
    )


def _to_act(activity: Activity, table: Table) -> set[int]:
    """Whoever has the turn, and any who have something to settle before it."""
    if activity.finished:
        return set()
    scene = activity if isinstance(activity, Scene) else None
    waiting = (scene.roster[at].player(table) for at in scene.waiting(table)) if scene else ()
    return {*activity.awaited(table), *filter(None, waiting)}


def redrawn_screen(play: Play) -> Card | None:
    """The screen that the request was made from, as it now stands."""
    screen = play.request.screen
    if not screen or not play.request.in_private:
        return None
    request = replace(play.request, verb=screen, words="", fields={}, chosen={})
    afresh = replace(play, request=request, words=scan(""), game=None)
    try:
        card = choose(afresh, screen).act(afresh)
    except Refusal:
        return None
    return ready(card, afresh) if isinstance(card, Card) else None


def _show(play: Play, show: Show) -> tuple[Card, Drawn | None, str | None]:
    """The reply, the live card that it is, and the activity that needs no other redrawing."""
    activity, table, request = show.activity, play.table, play.request
    pressed = play.pressed(Activity) is activity and request.message_id and not show.anew
    if not activity.live:
        return replace(activity.drawn(table), replaces=bool(pressed)), None, None
    posting = table.get(Posting, posting_id(activity.id))
    if posting and not show.anew and not (pressed and posting.message_id == request.message_id):
        # The live card is somewhere else, and is redrawn there.
        if pressed and not (request.in_private and show.summary):
            return replace(board_of(activity, table), replaces=True), None, None
        if show.summary:
            return Card(show.summary, replaces=bool(pressed)), None, None
    drawn = _draw(table, activity, posting)
    if not pressed:
        activity.channel_id = request.place.channel_id
    return replace(drawn.card, replaces=bool(pressed and posting)), drawn, activity.id


def _redraws(table: Table, edits: Sequence[Edit], shown: set[str | None]) -> Iterator[Drawn]:
    edited = {edit.piece.id for edit in edits}
    for activity in table.all(Activity):
        posting = table.get(Posting, posting_id(activity.id))
        unposted = activity.loaded and activity.id in edited and not _is_spare(table, activity)
        if activity.id not in shown and (posting or unposted):
            before = posting and posting.drawn
            drawn = _draw(table, activity, posting)
            if drawn.digest != before:
                yield drawn
    for posting in table.all(Posting):
        if table.get(Activity, posting.activity) is None:
            table.remove(posting)
            gone = Card("This is no longer on the table")
            yield Drawn(posting.activity, gone, "", posting.channel_id, posting.message_id)


def _is_spare(table: Table, activity: Activity) -> bool:
    """The map's own card is not worth posting while a board shows the map."""
    return isinstance(activity, MapCard) and map_holder(table) is not activity


def _draw(table: Table, activity: Activity, posting: Posting | None) -> Drawn:
    card = board_of(activity, table)
    digest = blake2b(repr(card).encode(), digest_size=8).hexdigest()
    step = "" if activity.finished else activity.step
    moved = [who.moved for who in activity.roster] if isinstance(activity, Scene) else []
    drawn = Drawn(
        activity.id, card, digest, step=step, moved=moved, awaited=_to_act(activity, table)
    )
    if posting is None:
        return drawn
    posting.drawn = digest
    posting.finished = activity.finished
    return replace(drawn, channel_id=posting.channel_id, message_id=posting.message_id)
