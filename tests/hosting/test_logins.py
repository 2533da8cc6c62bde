from bot.hosting.logins import Logins

DAY = 86_400


def test_a_restart_loop_never_uses_up_the_day():
    for shards in (1, 3, 16):
        now, remaining, pauses = 0, 1000, []
        while now < DAY:
            assert remaining >= 50 - shards
            pauses.append(Logins(1000, remaining, DAY - now).pause_before(shards))
            now, remaining = now + pauses[-1] + 1, remaining - shards
        assert not any(pauses[: 500 // shards])
