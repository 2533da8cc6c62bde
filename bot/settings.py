"""What a host can set, in the environment or in `.env`."""

from pathlib import Path
from typing import Literal

from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

PLACEHOLDER = "paste-your-token-here"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    discord_token_file: Path | None = None
    data_dir: Path = Path("data")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    dev_guild_id: int | None = None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()

    def token(self) -> str | None:
        token = self.discord_token.get_secret_value()
        if self.discord_token_file and token in ("", PLACEHOLDER):
            token = self.discord_token_file.read_text(encoding="utf-8-sig")
        token = token.strip().strip("\"'")
        return None if token in ("", PLACEHOLDER) else token
