import os
from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError
from tests.support.processes import ROOT

CLEAN = "DISCORD_TOKEN=abc.d-e_f\nDATA_DIR=café\n"


@pytest.fixture(autouse=True)
def _alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.lower() in Settings.model_fields]:
        monkeypatch.delenv(name)


def load(text, encoding="utf-8", name=".env"):
    Path(name).write_bytes(text.encode(encoding))
    return Settings.load()


def test_env_as_people_save_it():
    expected = load(CLEAN)
    assert (expected.token(), expected.data_dir) == ("abc.d-e_f", Path("café"))
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        for ending in ("\r\n", "\r", " \n\n"):
            assert load(CLEAN.replace("\n", ending), encoding) == expected
    for line in (
        'DISCORD_TOKEN="abc.d-e_f"',
        "DISCORD_TOKEN=“abc.d-e_f”",
        "  discord_token\u00a0= 'abc.d-e_f'  # mine",
        "export DISCORD_TOKEN=abc.d-e_f\u200b",
        "DISCORD_TOKEN=Bot abc.d-e_f",
        "DISCORD_TOKEN=abc.d-e_f\nDISCORD_TOKEN=paste-your-token-here",
        "DISCORD_TOKEN=abc.d-e_f\nHEALTH_PORT=\nDEV_GUILD_ID= # none\nPOSTGRES_PASSWORD=x",
    ):
        assert load(line).token() == "abc.d-e_f", line
    assert load(r'DATA_DIR="C:\new\table"').data_dir == Path("C:/new/table")
    Path(".env").unlink()
    assert load(CLEAN, name=".env.txt") == expected


def test_the_example_holds_the_defaults_and_names_every_setting():
    example = (ROOT / ".env.example").read_text()
    assert load(example) == Settings()
    assert load(example).token() is None
    assert all(f"{name.upper()}=" in example for name in Settings.model_fields)


def test_the_environment_outranks_the_file(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"other"\n')
    assert load(CLEAN).token() == "other"


def test_a_token_in_a_file():
    Path("secret").write_text("abc\r\n", encoding="utf-16", newline="")
    assert load("DISCORD_TOKEN=paste-your-token-here\nDISCORD_TOKEN_FILE=secret").token() == "abc"


def test_shards():
    shared = "DATABASE_URL=postgres://db/x\nSHARD_COUNT=4\n"
    assert load(shared).own_shards == (0, 1, 2, 3)
    for ids in ("1,2,3", "1 2 3", "[1, 2, 3]", "1-3", "3, 1 – 2"):
        assert load(f"{shared}SHARD_IDS={ids}").own_shards == (1, 2, 3)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("\n\nsecret", "Line 3 of .env should have the form NAME=value"),
        ("DISCORD_TOKEN: secret", "Line 1"),
        ("DISCORD_TOKEN=secret word", "no token has"),
        ("DISCORD_TOKEN_FILE=nowhere", "DISCORD_TOKEN_FILE names"),
        ("DATADIR=x", "write DATA_DIR"),
        ("LOG_LEVEL=loud", "LOG_LEVEL should be 'DEBUG'"),
        ("HEALTH_PORT=80800", "HEALTH_PORT should be less than 65536"),
        ("DATABASE_URL=mysql://me:secret@db", "DATABASE_URL should look like"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "below SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=one", "as in 0,1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1", "set DATABASE_URL"),
    ],
)
def test_a_mistake_is_named_without_the_secret(text, saying):
    with pytest.raises(SettingsError, match=saying) as caught:
        load(text).token()
    assert "secret" not in str(caught.value)


def test_paths_are_expanded_or_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for home in ("~", "$HOME", "${HOME}"):
        assert load(f"DATA_DIR={home}/tk").data_dir == tmp_path / "tk"
    for path in ("~nobody-at-all/tk", "$NO_SUCH_VARIABLE/tk"):
        with pytest.raises(SettingsError, match="write the whole path"):
            load(f"DATA_DIR={path}")


def test_a_token_on_the_wrong_line_is_not_repeated():
    with pytest.raises(SettingsError, match="DISCORD_TOKEN_FILE") as caught:
        load("DISCORD_TOKEN_FILE=abc.d-e_f").token()
    assert "abc" not in str(caught.value)
