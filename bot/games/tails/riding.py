"""Getting on to a mount or a vehicle."""

from bot.games.tails.pony import Pony, distance
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.model.text import bold
from rules import RuleError
from rules.tails.mounts import check_mounting


def check_ride(table: Table, rider: Pony, mount: Pony) -> None:
    rider.require_awake()
    mount.require_awake()
    if rider is mount or mount.mount(table):
        raise Refusal("Nobody can ride themselves, or someone who is riding.")
    try:
        check_mounting(rider.sheet, mount.sheet)
    except RuleError as error:
        raise Refusal(
            f"{bold(rider.name)} cannot ride {bold(mount.name)}. {error}",
            examples=["/character edit biped", "/character edit size small"],
        ) from None


def climb_on(table: Table, rider: Pony, mount: Pony, *, passenger: bool = False) -> str:
    """Whoever finds the reins taken is a passenger. Returns what happened, for a card."""
    others = (each for each in table.all(Pony) if each is not rider and not each.passenger)
    rider.passenger = passenger or any(each.riding == mount.id for each in others)
    rider.riding = mount.id
    if rider.passenger:
        return f"{bold(rider.name)} is carried along by {bold(mount.name)}, and needs no move."
    told = [
        f"{bold(rider.name)} {'drives' if mount.sheet.vehicle else 'rides'} {bold(mount.name)}."
    ]
    if rider.sheet.speed is not None and not rider.hidden:
        told.append(f"Getting on halves this move, to {distance(rider.sheet.speed // 2)}.")
    if mount.sheet.speed is not None and not mount.hidden:
        told.append(f"From now on Speed is the mount's: {distance(mount.sheet.speed)}.")
    return " ".join(told)
