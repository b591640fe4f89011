"""The widget, on a page of a second origin."""

import json
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import site_in

PAGE = """<!doctype html><html lang="en"><title>Museum</title>
<meta name="viewport" content="width=device-width"><meta name="theme-color" content="#ffd400">
<style>* { font-size: 40px !important; color: red !important } button { display: none }</style>
<p>Welcome. <script src="{}/widget.js" defer></script>"""
# Headless Chromium has no microphone and no voices.
SPEECH = """
window.SpeechRecognition = class {
  start() {
    this.onresult({results: [[{transcript: "tell me a joke", confidence: 0.9}]]});
    this.onend();
  }
};
window.spoken = [];
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);"""


@pytest.fixture(scope="module")
def museum(browser, sample_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("museum")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        url = f"http://localhost:{host.server_port}"
        settings = {"widget__sites": json.dumps([url]), "api_key": "key", "dialog__name": "Ottie"}
        with site_in(shutil.copytree(sample_folder, folder / "data"), **settings) as site:
            (folder / "index.html").write_text(PAGE.replace("{}", site.url))
            yield url
        host.shutdown()


@pytest.fixture
def page(browser, museum):
    with browser.new_context(viewport={"width": 320, "height": 600}) as context:
        context.add_init_script(SPEECH)
        page = context.new_page()
        page.goto(museum)
        page.get_by_role("button", name="Ask a question").press("Enter")
        expect(page.get_by_role("heading", name="Ottie")).to_be_visible()
        yield page


def say(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_a_reader_converses_by_keyboard_on_a_phone_and_across_pages(page):
    say(page, "who directed jurassic park")
    link = page.get_by_role("link", name="Jurassic Park, Wikidata")
    expect(link).to_have_attribute("target", "_blank")
    page.get_by_role("button", name="Helpful", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Helpful", pressed=True)).to_be_visible()
    page.locator(".suggestions button").first.press("Enter")
    say(page, "<b>help</b>")
    expect(page.locator(".bot")).to_have_count(4)
    expect(page.locator(".user").last).to_have_text("<b>help</b>")
    expect(page.locator(".user").last).to_have_css("background-color", "rgb(255, 212, 0)")
    expect(page.locator(".user").last).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".bot").last).to_have_css("font-size", "16px")
    for button in page.get_by_role("dialog").get_by_role("button").all():
        box = button.bounding_box()
        assert 0 <= box["x"] <= 320 - box["width"]
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Ask a question")).to_be_focused()
    page.reload()
    page.get_by_role("button", name="Ask a question").click()
    expect(link.first).to_be_visible()
    say(page, "forget me")
    expect(page.locator(".user, .bot")).to_have_count(1)


def test_a_message_that_did_not_go_through_is_kept_for_sending_again(page):
    page.context.set_offline(True)
    say(page, "tell me a joke")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    expect(page.get_by_label("Your message")).to_have_value("tell me a joke")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator(".bot")).to_have_count(2)
    expect(page.get_by_role("alert")).to_be_empty()


def test_speech_goes_in_and_out(page):
    page.get_by_role("button", name="Read replies aloud").click()
    page.get_by_role("button", name="Speak").click()
    expect(page.locator(".bot")).to_have_count(2)
    assert page.evaluate("spoken") == [page.locator(".bot p").last.inner_text()]
