import asyncio
import re

import aiohttp


async def test_without_a_token_the_practice_table_opens(discord, tmp_path):
    process = await discord.spawn(tmp_path, "run", "--or-demo", DISCORD_TOKEN="", BROWSER="true")
    try:
        said = (await asyncio.wait_for(process.stdout.readuntil(b"stops it"), 60)).decode()
        assert "DISCORD_TOKEN" in said
        async with (
            aiohttp.ClientSession() as session,
            session.get(re.search(r"http://(127\.0\.0\.1|localhost)\S+", said)[0]) as page,
        ):
            assert page.status == 200
    finally:
        process.terminate()
        assert await process.wait() == 0
    assert discord.calls == []
