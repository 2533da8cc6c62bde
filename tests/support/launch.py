"""Run a module with discord.py pointed at the stand-in: `launch.py PORT MODULE [ARGUMENTS]`."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    _, port, module, *arguments = sys.argv
    # All three: with the first alone, the client would still dial the real gateway.
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
