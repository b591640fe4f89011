"""The `[sources]` settings. A service is crawled only if its table is present."""

import re
from dataclasses import dataclass, field
from datetime import time
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from graph.errors import InvalidRequestError

WIKIDATA_API = "https://www.wikidata.org/w/api.php"
_HOST = re.compile(r"[\w.:-]+")

NewsCategory = Literal[
    "business", "entertainment", "general", "health", "science", "sports", "technology"
]
# Wikidata classes by the name that settings give them. People come from casts and credits.
WIKIDATA_KINDS = {
    "films": ("Q11424", "Q202866", "Q29168811"),
    "series": ("Q5398426", "Q1259759", "Q117467246"),
    "books": ("Q7725634", "Q47461344", "Q8261", "Q1667921"),
    "music": ("Q215380", "Q5741069", "Q482994"),
    "games": ("Q7889", "Q7058673"),
    "people": (),
    "teams": ("Q476028", "Q13393265", "Q17156793", "Q13027888", "Q4498974", "Q12973014"),
    "places": ("Q6256", "Q3624078", "Q515", "Q1549591", "Q35657"),
    "companies": ("Q4830453", "Q891723", "Q6881511"),
}


def web_address(url: str) -> str:
    parts = urlsplit(url)
    if (
        parts.scheme not in ("http", "https")
        or not _HOST.fullmatch(parts.hostname or "")
        or parts.port == 0
    ):
        raise ValueError("must start with http:// or https:// and name a host")
    return url


def _one_of_the_kinds(kind: str) -> str:
    if kind not in WIKIDATA_KINDS:
        raise ValueError(f"must be one of {', '.join(WIKIDATA_KINDS)}")
    return kind


def _shaped(pattern: str, advice: str) -> AfterValidator:
    """Keeps the pattern's group, and otherwise says what is wanted in words."""

    def check(text: str) -> str:
        if found := re.fullmatch(pattern, text):
            return found[1]
        raise ValueError(f"must be {advice}")

    return AfterValidator(check)


def _clock_time(given: Any) -> Any:
    # Left to itself, pydantic takes the number 3 for three seconds past midnight.
    if isinstance(given, int | float):
        raise ValueError('must be a time in quotes, such as "03:00"')
    return re.sub(r"^(?=\d:)", "0", given.strip()) if isinstance(given, str) else given


def _unescaped(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):
        raise ValueError("has a backslash that TOML read as an escape; use single quotes")
    return path


Url = Annotated[str, AfterValidator(web_address)]
Lowered = Annotated[str, StringConstraints(to_lower=True)]
Host = Annotated[str, _shaped(r"([^/\s]+)", "a host or host:port, without http:// or a path")]


class _Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )


class FeedConfig(_Table):
    url: Url
    name: str | None = None
    category: str | None = None
    licence: str | None = None
    full_text: bool = True

    @model_validator(mode="before")
    @classmethod
    def _bare_url(cls, given: Any) -> Any:
        return {"url": given} if isinstance(given, str) else given


class NewsApiConfig(_Table):
    endpoint: Url = "https://newsapi.org/v2"
    country: Annotated[Lowered, _shaped("([a-z]{2})", 'a two-letter code, such as "us"')] = "us"
    categories: tuple[NewsCategory, ...] = ("general",)
    publishers: tuple[str, ...] = ()  # NewsAPI's source ids; they replace country and categories
    queries: tuple[Annotated[str, Field(min_length=1, max_length=500)], ...] = ()
    domains: tuple[str, ...] = ()
    pages: int = Field(1, ge=1)
    calls_per_day: int = Field(100, ge=1)
    full_text: bool = True


class WikidataConfig(_Table):
    endpoint: Url = "https://query-next.wikidata.org/sparql"
    api: Url | None = None
    kinds: tuple[Annotated[Lowered, AfterValidator(_one_of_the_kinds)], ...] = tuple(WIKIDATA_KINDS)
    per_kind: int = Field(2000, ge=1, le=10_000)
    min_sitelinks: int = Field(15, ge=0)
    names_per_day: int = Field(500, ge=0)
    refresh_days: int = Field(30, ge=1)

    @property
    def entity_api(self) -> str | None:
        """An endpoint of the operator's own gives the entities too, and Wikidata is not called."""
        is_wikidatas = (urlsplit(self.endpoint).hostname or "").endswith(".wikidata.org")
        return self.api or (WIKIDATA_API if is_wikidatas else None)


class WikipediaConfig(_Table):
    endpoint: Url = "https://en.wikipedia.org/w/api.php"
    topics_per_day: int = Field(30_000, ge=1)


class SubredditConfig(_Table):
    name: Annotated[str, _shaped(r"(?:/?r/)?(\w+)/?", 'a name, such as "r/jokes"')]
    kind: Literal["fact", "thought", "joke", "headline"] | None = None
    category: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_name(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given


class RedditConfig(_Table):
    # Reddit wants it in the User-Agent.
    username: Annotated[str, _shaped(r"(?:/?u/)?([\w-]+)", "the name of a Reddit account")]
    subreddits: tuple[SubredditConfig, ...] = Field(min_length=1)
    period: Literal["day", "week", "month", "year", "all"] = "week"
    posts_per_subreddit: int = Field(100, ge=1, le=1000)
    min_score: int = 100
    threads_per_subreddit: int = Field(10, ge=0)
    endpoint: Url = "https://oauth.reddit.com"
    login_endpoint: Url = "https://www.reddit.com"


class SourcesConfig(_Table):
    contact: Annotated[str, _shaped("([ -~]+)", "an email address or site, in ASCII")] | None = None
    # In UTC, which has no repeated or missing hour.
    nightly_at: Annotated[time, BeforeValidator(_clock_time)] = time(3)
    keep_days: int = Field(30, ge=1)
    deadline_minutes: float = Field(120, gt=0)
    pace_seconds: float = Field(1, ge=0)
    allowed_hosts: tuple[Host, ...] = ()
    feeds: tuple[FeedConfig, ...] = ()
    files: tuple[Annotated[Path, AfterValidator(_unescaped)], ...] = ()
    newsapi: NewsApiConfig | None = None
    wikidata: WikidataConfig | None = None
    wikipedia: WikipediaConfig | None = None
    reddit: RedditConfig | None = None

    @field_validator("nightly_at")
    @classmethod
    def _in_utc(cls, at: time) -> time:
        if at.utcoffset():
            raise ValueError("must be a time in UTC, without an offset")
        return at

    @model_validator(mode="after")
    def _feeds_differ(self) -> Self:
        names = [feed.name or feed.url for feed in self.feeds]
        if len(set(names)) < len(names):
            raise ValueError("two feeds have the same URL or name")
        return self

    @property
    def has_sources(self) -> bool:
        services = (self.newsapi, self.wikidata, self.wikipedia, self.reddit)
        return bool(self.feeds or self.files or any(services))


@dataclass(frozen=True, slots=True)
class SourceSecrets:
    newsapi_key: str | None = field(default=None, repr=False)
    reddit_client_id: str | None = field(default=None, repr=False)
    reddit_client_secret: str | None = field(default=None, repr=False)

    def scrub(self, message: str) -> str:
        """A service may echo a key in its error text."""
        for secret in (self.newsapi_key, self.reddit_client_id, self.reddit_client_secret):
            if secret and secret.strip():
                message = message.replace(secret.strip(), "[secret]")
        return message


def required(secret: str | None, variable: str) -> str:
    secret = (secret or "").strip()
    if not secret:
        raise InvalidRequestError(f"{variable} is not set; put it in the environment")
    if not (secret.isascii() and secret.isprintable()):
        raise InvalidRequestError(f"{variable} has a character that no key has; copy it again")
    return secret
