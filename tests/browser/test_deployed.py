"""The pages as a newsroom deploys them."""

import json
import re
import shutil
import ssl
import subprocess
from dataclasses import replace

from playwright.sync_api import expect

from tests.browser.actions import dot, follow, open_dialog, panel, press, say, settle, toast, visit
from tests.browser.conftest import site_in, tab_on
from tests.browser.test_curating import HARBOUR
from tests.programs import require
from tests.servers.proxy import proxy_to

HOST = "segue.localhost"  # browsers send any such name to loopback


def test_edits_on_neo4j_with_postgresql(browser, empty_neo4j_uri, postgres_server, tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    settings = {
        "neo4j_uri": empty_neo4j_uri,
        "database_url": postgres_server.new_database(),
        "sources__files": json.dumps([str(inbox), str(tmp_path / "missing")]),
    }
    with site_in(tmp_path / "data", **settings) as site, tab_on(browser, site) as page:
        visit(page, site.link)
        expect(page.get_by_text("nothing to talk about yet")).to_be_visible()
        (inbox / "harbour.json").write_text(json.dumps([HARBOUR]))
        (inbox / "works.csv").write_text(
            "title,artist,year\nGulls,Ivo Brandt,1921\nNets,Tess Okoro,1924\n"
        )
        visit(page, "/sources")
        press(page, "Run now")
        expect(panel(page, "Each source")).to_contain_text("3 posts")
        site.ingest("note.txt", "The ferry to Tarn Head sails at noon on every day of the week.")
        expect(panel(page, "Last run")).to_contain_text("1 added")
        failing = panel(page, "Each source").locator(".item").first
        expect(failing).to_contain_text(re.compile("missing.*(Stopped early|failed)"))
        visit(page, "/browse?q=skerr")
        panel(page, "Posts").get_by_role("button", name=HARBOUR["title"]).click()
        expect(page).to_have_url(re.compile("node="))
        settle(page)
        expect(dot(page, "mentions").first).to_be_visible()
        follow(page, "Open post")
        press(page, "Hide")
        expect(page.locator(".notice")).to_contain_text("A curator hid it")
        visit(page, "/review?queue=hidden")
        press(page, "Show")
        expect(page.get_by_text("Nothing here")).to_be_visible()

        visit(page, "/topics/own:gulls")
        open_dialog(page, "Edit year")
        page.get_by_label("Value").fill("1899")
        press(page, "Save")
        expect(panel(page, "Facts")).to_contain_text("1899")
        visit(page, "/")
        expect(say(page, "what year is gulls from?")).to_contain_text("1899")
        press(say(page, "who founded zembla?"), "Poor reply")
        expect(page.locator("[aria-pressed=true]")).to_be_visible()
        visit(page, "/insights")
        expect(panel(page, "Skills")).to_contain_text("1 thumb down")
        follow(panel(page, "Asked for, but not there"), "See all")
        press(page, "Clear")
        expect(page.get_by_text("Nothing is unanswered")).to_be_visible()
        visit(page, "/history")
        expect(page.locator(".after").first).to_contain_text("year: 1899")
        press(page, "Undo")
        expect(toast(page)).to_contain_text("Undid: corrected fact")
        facts = site.api.get("topics/own:gulls").json()["facts"]
        assert "1921" in [fact["statement"]["value"] for fact in facts]


def test_signing_in_behind_an_https_proxy(browser, own_sample_folder, tmp_path):
    require(shutil.which("openssl"), "openssl makes the test certificate")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={HOST}"
    subprocess.run(
        [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    settings = {
        "api_key": "a key for this test alone",
        "server__allowed_hosts": json.dumps([HOST]),
        "server__trusted_proxies": json.dumps(["127.0.0.1"]),
    }
    with site_in(own_sample_folder, **settings) as site, proxy_to(site.url, tls) as proxy:
        public = replace(site, url=f"https://{HOST}:{proxy.port}")
        post = site.find("posts", "apollo 11")["id"]
        with tab_on(browser, public, ignore_https_errors=True) as page:
            page.goto(f"/posts/{post}")
            page.get_by_label("Curator's token").fill(site.token)
            press(page, "Sign in")
            expect(page).to_have_url(f"{public.url}/posts/{post}")
            [cookie] = page.context.cookies()
            assert cookie["secure"] and cookie["httpOnly"]
            press(page, "Hide")
            expect(toast(page)).to_contain_text("Hid 1 post")
            assert page.evaluate("socket.io.engine.transport.name") == "websocket"
            assert site.api.get(f"posts/{post}").json()["hidden"]
            press(page, "Sign out")
            expect(page.get_by_label("Curator's token")).to_be_visible()
