"""`python -m bot` is `tablekeeper`."""

from bot.cli import main

main(prog_name="tablekeeper")
