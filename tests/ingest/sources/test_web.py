import gzip
import itertools
import shutil
import ssl
import subprocess
import time
from email.utils import formatdate
from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.sources.addresses import is_public, shown, vetted_addresses
from ingest.sources.config import SourcesConfig
from ingest.sources.errors import BusyError, FetchError, TemporaryError
from ingest.sources.exchange import Limits
from ingest.sources.web import Web, call
from tests.servers.site import Reply, serve_site


def web(**settings):
    """Every name resolves to this machine, where the test's own servers are."""
    return Web(SourcesConfig(**{"pace_seconds": 0} | settings), resolve=lambda _: ["127.0.0.1"])


def get(site, path, **options):
    return call(web().session(site.url(), **options), site.url(path))


PRIVATE = st.sampled_from(
    [
        "10.0.0.0/8",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "100.64.0.0/10",
        "0.0.0.0/8",
        "224.0.0.0/4",
    ]
).flatmap(lambda network: st.ip_addresses(network=network))


@given(PRIVATE)
def test_a_private_address_is_private_in_every_ipv6_disguise(address):
    six_to_four = IPv6Address(0x2002 << 112 | int(address) << 80)
    forms = [address, f"::ffff:{address}", f"64:ff9b::{address}", f"::{address}", six_to_four]
    assert not any(is_public(str(form)) for form in forms)


def test_one_private_answer_among_public_ones_refuses_the_host():
    public = ["93.184.216.34", "2606:2800:220:1::1"]
    assert vetted_addresses("http://news.test/", (), lambda _: public) == public
    for private in ("10.1.2.3", "::1", "fd00::1", "fe80::1", "fec0::1"):
        with pytest.raises(FetchError, match="allowed_hosts"):
            vetted_addresses("http://news.test/", (), lambda _, last=private: [*public, last])


def test_a_private_host_is_reached_only_if_allowed(site):
    site["/"] = "hello"
    url = site.url("/", host="intranet.test")
    with pytest.raises(FetchError, match="private address"):
        call(web().session(), url)
    assert not site.requests
    assert call(web(allowed_hosts=[f"Intranet.test:{site.port}"]).session(), url).text == "hello"
    assert site.requests[0].headers["Host"] == f"intranet.test:{site.port}"


def test_a_redirect_cannot_leave_the_named_host_for_another_private_one(site, other_site):
    site["/away"] = Reply(status=302, headers={"Location": other_site.url("/")})
    with pytest.raises(FetchError, match="private address"):
        get(site, "/away")
    assert not other_site.requests


@pytest.mark.parametrize("target", ["file:///notes.txt", "/loop", "http://[broken"])
def test_a_redirect_that_leads_nowhere_is_an_error(site, target):
    site["/loop"] = Reply(status=302, headers={"Location": target})
    with pytest.raises(FetchError, match="redirect"):
        get(site, "/loop")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b"x" * 2000),
        Reply(itertools.repeat(b"x" * 100)),
        Reply(gzip.compress(b"x" * 100_000), headers={"Content-Encoding": "gzip"}),
    ],
    ids=["declared", "endless", "compressed"],
)
def test_a_reply_past_the_size_limit_is_refused(site, reply):
    site["/big"] = reply
    with pytest.raises(FetchError, match="over the limit"):
        get(site, "/big", limits=Limits(1000, 30))


def test_a_silent_or_dripping_server_is_given_up(site):
    site["/silent"] = site.hang
    site["/drip"] = Reply(b"x" for _ in iter(lambda: site.closing.wait(0.02), True))
    for path in ("/silent", "/drip"):
        with pytest.raises(TemporaryError, match=r"took more than 0\.2 s"):
            get(site, path, limits=Limits(1000, 0.2))


def test_a_short_retry_after_is_waited_out(site):
    times = []
    replies = iter([Reply(status=429, headers={"Retry-After": 1}), "ready"])
    site["/"] = lambda _: times.append(time.time()) or next(replies)
    assert get(site, "/").text == "ready"
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize(
    "header", ["3600", formatdate(time.time() + 7200, usegmt=True)], ids=["seconds", "date"]
)
def test_a_long_retry_after_ends_calls_to_the_host(site, header):
    site["/"] = Reply(status=503, headers={"Retry-After": header})
    session = web().session(site.url())
    for path in ("/", "/other"):
        with pytest.raises(BusyError):
            call(session, site.url(path))
    assert site.paths == ["/"]


def test_a_server_error_is_tried_three_times_and_a_refusal_once(site):
    site["/broken"], site["/spent"] = Reply(status=502), Reply(status=429)
    assert [get(site, path).status_code for path in ("/broken", "/spent", "/no")] == [502, 429, 404]
    assert site.paths == ["/broken"] * 3 + ["/spent", "/no"]


def test_calls_to_one_host_keep_the_pace_across_sessions(site):
    shared, start = web(pace_seconds=0.1), time.time()
    for _ in range(4):
        call(shared.session(site.url()), site.url("/"))
    assert time.time() - start >= 0.3


def test_wikimedia_has_one_budget_that_depends_on_a_contact():
    assert web().lane("https://en.wikipedia.org/w/api.php") == ("Wikimedia", 6)
    named = web(contact="desk@example.org")
    assert named.lane("https://query.wikidata.org/sparql") == ("Wikimedia", 0.3)
    assert "desk@example.org" in named.agent


def test_messages_hold_no_password_or_query():
    with serve_site() as closed:
        url = closed.url("/feed?token=hush", host="me:hush@127.0.0.1")
    with pytest.raises(TemporaryError, match="refused") as caught:
        call(web().session(url), url)
    assert "hush" not in f"{caught.value} {shown(url)}"


def test_a_proxy_is_used_and_the_guard_still_holds(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", site.url())
    site["/story"] = "through the proxy"
    url = site.url("/story", host="news.test")
    with pytest.raises(FetchError, match="private address"):
        call(web().session(), url)
    assert call(web().session(url), url).text == "through the proxy"
    assert site.requests[0].headers["Host"] == f"news.test:{site.port}"


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the test certificate")
def test_tls_is_verified_against_the_name_in_the_link(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=news.test"
    )
    options = ["-addext", "subjectAltName=DNS:news.test", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *options], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    def text_from(host):
        url = f"https://{host}:{site.port}/"
        return call(web().session(url), url).text

    with serve_site(tls) as site:
        site["/"] = "private"
        with pytest.raises(TemporaryError, match="certificate"):
            text_from("news.test")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        assert text_from("news.test") == "private"
        with pytest.raises(TemporaryError, match="certificate"):
            text_from("other.test")
