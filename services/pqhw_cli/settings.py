"""The `PQHW_*` environment variables that the command line itself reads."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

_FROM_ENVIRONMENT = SettingsConfigDict(
    env_prefix="PQHW_", env_ignore_empty=True, hide_input_in_errors=True
)


class ClientSettings(BaseSettings):
    """Which server to call, and with which token."""

    model_config = _FROM_ENVIRONMENT

    url: str | None = None
    public_url: str = ""
    """Where users reach the dashboard, if that differs from `url`."""
    token: SecretStr = SecretStr("")


class AccessSettings(BaseSettings):
    """What the user has said about tokens, before `pqhw up` applies its own default."""

    model_config = _FROM_ENVIRONMENT

    open: bool | None = None
    public_read: bool = True


class ExternalDatabaseSettings(BaseSettings):
    """The user's own PostgreSQL. Without one, commands use the database of `pqhw up`."""

    model_config = _FROM_ENVIRONMENT

    database_url: SecretStr | None = None
