"""Settings, from the environment first and then from segue.toml."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    ValidationError,
)
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from graph.errors import SegueError
from ingest.sources.config import SourcesConfig

DEFAULT_FILE = Path("segue.toml")


def _as_browsers_send_it(origin: str) -> str:
    return origin.lower().rstrip("/")


def _origin_of(address: HttpUrl) -> str:
    """Any address on a site stands for the site."""
    if "*" in (address.host or ""):
        raise ValueError("name each site in full, without *")
    return "/".join(str(address).split("/")[:3])


Origin = Annotated[str, AfterValidator(lambda address: _origin_of(HttpUrl(address)))]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ServerSettings(_Table):
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[Annotated[str, AfterValidator(_as_browsers_send_it)], ...] = ()
    requests_per_minute: int = Field(60_000, ge=1)
    trusted_proxies: tuple[IPvAnyNetwork, ...] = ()


class WidgetSettings(_Table):
    sites: tuple[Origin, ...] = ()
    turns_per_minute: int = Field(30, ge=1)


class AlexaSettings(_Table):
    skill_id: str | None = None


class DialogSettings(_Table):
    name: str = Field("Segue", min_length=1, max_length=60)
    about: str = Field("", max_length=300)
    skills_off: frozenset[str] = frozenset()
    phrases_dir: Path | None = None
    helpline: str | None = None
    approved_only: bool = False
    generator_dir: Path | None = None
    glove_file: Path | None = None
    retention_days: int = Field(90, ge=1)


class LanguageModelSettings(_Table):
    url: HttpUrl | None = None
    model: str = ""
    deadline_seconds: float = Field(4, gt=0, le=60)


class ModelSettings(_Table):
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("segue"))
    parser_dir: Path | None = None
    encoder_dir: Path | None = None
    reranker_dir: Path | None = None
    neural: bool = False


class IngestSettings(_Table):
    workers: int | None = Field(None, ge=0)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SEGUE_", env_nested_delimiter="__", env_ignore_empty=True
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("segue"))
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_database: str | None = None  # the account's home database
    server: ServerSettings = ServerSettings()
    widget: WidgetSettings = WidgetSettings()
    alexa: AlexaSettings = AlexaSettings()
    dialog: DialogSettings = DialogSettings()
    language_model: LanguageModelSettings = LanguageModelSettings()
    models: ModelSettings = Field(default_factory=ModelSettings)
    ingest: IngestSettings = IngestSettings()
    sources: SourcesConfig = SourcesConfig()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


class Secrets(BaseSettings):
    """Only ever from the environment, so that a settings file is safe to share."""

    model_config = SettingsConfigDict(
        env_prefix="SEGUE_", env_ignore_empty=True, str_strip_whitespace=True
    )

    curator_token: str | None = Field(None, repr=False)
    api_key: str | None = Field(None, repr=False)
    language_model_key: str | None = Field(None, repr=False)
    alert_url: str | None = Field(None, repr=False)
    neo4j_password: str | None = Field(None, repr=False)
    database_url: str | None = Field(None, repr=False)
    newsapi_key: str | None = Field(None, repr=False)
    reddit_client_id: str | None = Field(None, repr=False)
    reddit_client_secret: str | None = Field(None, repr=False)


def settings_file() -> Path:
    return Path(os.environ.get("SEGUE_CONFIG") or DEFAULT_FILE).expanduser()


def load_settings() -> Settings:
    file = settings_file()
    values = _read(file) if file.exists() or file != DEFAULT_FILE else {}
    try:
        return Settings(**_anchored(values, file.resolve().parent))
    except ValidationError as error:
        problems = "; ".join(_explain(p["loc"], p["type"], p["msg"]) for p in error.errors())
        raise SegueError(f"Bad settings in {file} or the environment: {problems}") from None
    except SettingsError as error:
        raise SegueError(
            f"Bad settings in the environment (write lists as JSON): {error}"
        ) from None


def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise SegueError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SegueError(
            f"{file} is not valid TOML: {error}. "
            "Quotes must be straight ones, and single around a Windows path."
        ) from None
    except OSError as error:
        raise SegueError(f"Cannot read the settings file {file}: {error.strerror}.") from None


def _anchored(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Paths are relative to the file, so that cron and a shell mean the same ones."""

    def anchor(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return _anchored(value, folder)
        is_path = key.endswith(("_dir", "_file")) and isinstance(value, str)
        return folder / Path(value).expanduser() if is_path else value

    return {key: anchor(key, value) for key, value in values.items()}


def _explain(place: tuple[int | str, ...], kind: str, message: str) -> str:
    name = ".".join(map(str, place))
    if kind == "tuple_type":
        return f"{name} must be a list, in square brackets"
    if kind != "extra_forbidden":
        return f"{name}: {message.removeprefix('Value error, ')}"
    for secret in (name.removeprefix("sources.").replace(".", "_"), str(place[-1])):
        if secret in Secrets.model_fields:
            return f"{name} is a secret: set SEGUE_{secret.upper()} in the environment instead"
    return f"{name} is not a setting"
