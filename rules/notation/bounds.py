"""The least and the most that an expression can come to, without rolling it."""

from rules.errors import RuleError
from rules.notation.tree import (
    LARGEST_TOTAL,
    MOST_DICE,
    OPERATIONS,
    Chain,
    Node,
    Pool,
    Roll,
    Wrapped,
)


def extremes(roll: Roll) -> tuple[int | None, int | None]:
    """No total lies outside these. None is an end that explosions leave open."""
    (low, high), (nearer_low, nearer_high) = (
        bounds(roll.expression, explosions) for explosions in (MOST_DICE, MOST_DICE // 2)
    )
    return low if low == nearer_low else None, high if high == nearer_high else None


def bounds(node: Node, explosions: int = MOST_DICE) -> tuple[int, int]:
    """Refuses arithmetic that some roll could break, so that none is refused for how it fell."""
    match node:
        case Pool():
            return _of_pool(node, explosions if node.explode else 0)
        case Wrapped():
            low, high = bounds(node.inner, explosions)
            return (low, high) if node.sign > 0 else (-high, -low)
        case Chain():
            low, high = bounds(node.first, explosions)
            for sign, each in node.rest:
                other = bounds(each, explosions)
                if sign == "/" and other[0] <= 0 <= other[1]:
                    raise RuleError("That could divide by zero.")
                corners = [OPERATIONS[sign](end, by) for end in (low, high) for by in other]
                low, high = min(corners), max(corners)
                if max(-low, high) > LARGEST_TOTAL:
                    raise RuleError(f"A total can be at most {LARGEST_TOTAL:,}.")
            return low, high
    return node, node


def _of_pool(pool: Pool, explosions: int) -> tuple[int, int]:
    faces = pool.telling_faces()
    worths = [*map(pool.worth, faces)]
    kept = pool.keep.kept_of(pool.count) if pool.keep else pool.count
    added = [0]
    if pool.compound and pool.success:
        worths = [-bool(pool.failure), 1]
    elif pool.compound or not pool.keep:
        added += [pool.worth(face) for face in faces if pool.explodes(face)]
    elif pool.keep.drops:
        added += worths
    return (
        kept * min(worths) + explosions * min(added),
        kept * max(worths) + explosions * max(added),
    )
