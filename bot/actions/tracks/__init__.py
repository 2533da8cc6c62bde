"""`/track` and `/stamina`: counters and conditions, typed and tapped."""

from bot.actions.tracks import commands, condition_pages, pages

VERBS = (*commands.VERBS, *pages.VERBS, *condition_pages.VERBS)
