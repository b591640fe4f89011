"""`segue serve`."""

import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn

from api.access import Access
from api.app import create_app
from api.pages.sessions import sign_in_link
from api.services import Services
from graph.errors import SegueError
from ingest.schedule import Schedule
from learning.insights.chores import expire_transcripts
from segue.canary import Canary
from segue.commands.starter import load_sample
from segue.logs import start_logging
from segue.remote import advertised
from segue.runtime import Runtime
from segue.settings import load_settings

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(host: str | None, port: int | None, sample: bool) -> None:
    start_logging()
    with Runtime(load_settings()) as runtime:
        server = runtime.settings.server
        host = host or server.host
        access = access_for(runtime, host)
        runtime.store  # noqa: B018  (a second server stops here, before it takes a port)
        with _listen(host, server.port if port is None else port) as listener:
            if sample:
                load_sample(runtime, None)
            # Nightly as well, but a server may never be up at that hour.
            days = runtime.settings.dialog.retention_days
            expire_transcripts(runtime.database, days, int(runtime.clock()))
            services = services_of(runtime)
            app = create_app(services, access)
            config = uvicorn.Config(
                app, access_log=False, log_config=None, proxy_headers=False, timeout_keep_alive=75
            )
            url = _address(host, listener)
            canary = Canary(services.conversations, runtime.secrets.alert_url)
            with advertised(runtime, url), canary.running():
                print(f"Segue is at {url} and its API is described at {url}/docs", flush=True)
                print(_invitation(runtime, access, url), flush=True)
                print("Press Ctrl+C to stop.", file=sys.stderr)
                _run_until_stopped(uvicorn.Server(config), listener)


def _run_until_stopped(server: uvicorn.Server, listener: socket.socket) -> None:
    # A full collection over the models and caches would stall a turn for a tenth of a second.
    gc.freeze()
    # A turn gives up the GIL often, and during an ingest would wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    # uvicorn raises the signal again once it has stopped, which would skip closing the graph.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.run([listener])


def access_for(runtime: Runtime, host: str) -> Access:
    server = runtime.settings.server
    return Access(
        curator_token=runtime.curator_token,
        api_key=runtime.secrets.api_key,
        bound_to=host,
        allowed_hosts=server.allowed_hosts,
        allowed_origins=server.allowed_origins,
        requests_per_minute=server.requests_per_minute,
        trusted_proxies=tuple(map(str, server.trusted_proxies)),
        widget_sites=runtime.settings.widget.sites,
        reader_turns_per_minute=runtime.settings.widget.turns_per_minute,
        alexa_skill_id=runtime.settings.alexa.skill_id,
    )


def services_of(runtime: Runtime) -> Services:
    return Services(
        name=runtime.settings.dialog.name,
        store=runtime.store,
        database=runtime.database,
        linker=runtime.linker,
        conversations=runtime.conversations,
        digester=runtime.digester,
        job=runtime.job,
        schedule=Schedule(runtime.job),
        has_language_model=runtime.settings.language_model.url is not None,
    )


def _invitation(runtime: Runtime, access: Access, url: str) -> str:
    """An operator who sets the token has it already, and wants no way in written to a log."""
    if runtime.secrets.curator_token and not sys.stdout.isatty():
        return f"Curators sign in at {url}/sign-in with SEGUE_CURATOR_TOKEN"
    return (
        f"Sign in as a curator (for a day, anyone with this link can): {sign_in_link(access, url)}"
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise SegueError(f"Cannot listen on {host}:{port}: {cause}. Try another --port.") from None


def _address(host: str, listener: socket.socket) -> str:
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
