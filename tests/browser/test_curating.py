import json
import re

from playwright.sync_api import expect

from tests.browser.actions import (
    choose_topic,
    dot,
    follow,
    open_dialog,
    panel,
    press,
    say,
    settle,
    toast,
    visit,
)

MARKUP = "<img src=x onerror=alert(1)> </title><script>alert(2)</script> {{7*7}} ${alert(3)}"
SEALS = "Wardens counted the grey seals on the rocks off Tarn Head on Sunday morning."
HARBOUR = {
    "title": "Skerrow harbour reopens after the storm",
    "text": "The harbour at Skerrow reopened on Monday after crews cleared the channel. "
    "Ferries to Skerrow will run twice a day until the spring.",
}


def test_search_expand_and_return_by_the_address(page):
    visit(page, "/browse")
    page.get_by_label("Search topics and posts").press_sequentially("forrest gu")
    expect(page).to_have_url(re.compile(r"q=forrest\+gu$"))
    settle(page)
    expect(panel(page, "Graph").get_by_role("heading")).to_have_text("Forrest Gump")
    expect(dot(page, "director")).to_be_visible()
    expect(dot(page, "Rita Wilson")).to_have_count(0)
    dot(page, "Tom Hanks").first.click()
    expect(dot(page, "Rita Wilson")).to_be_visible()
    expect(page).to_have_url(re.compile("open="))
    visit(page, page.url)
    expect(page.get_by_label("Search topics and posts")).to_have_value("forrest gu")
    dot(page, "Rita Wilson").click()
    expect(panel(page, "Graph").get_by_role("heading")).to_have_text("Rita Wilson")
    expect(page).not_to_have_url(re.compile("open="))
    page.go_back()
    expect(panel(page, "Graph").get_by_role("heading")).to_have_text("Forrest Gump")


def test_a_hub_is_paged(page, site):
    hub = max(site.api.get("topics").json()["items"], key=lambda topic: topic["post_count"])
    visit(page, f"/browse?node={hub['id']}")
    more = panel(page, "Graph").locator("svg").get_by_text(re.compile("more…|Back to the first"))
    first = more.text_content()
    more.click()
    expect(more).not_to_have_text(first)
    expect(page).to_have_url(re.compile("more="))


def test_an_edit_is_said_at_once_and_undone_from_the_history(page, site):
    visit(page, "/")
    say(page, "what's in the news")
    expect(panel(page, "Why this reply").locator(".candidate").first).to_contain_text("News")
    follow(page, "Edit this post")
    title = page.get_by_role("heading", level=1).text_content()
    open_dialog(page, "Reword the title")
    page.get_by_label("Your wording").fill("...")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("has no words")
    page.get_by_label("Your wording").fill("Marmalade weather ahead")
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Marmalade weather ahead")
    visit(page, "/?new=1")
    expect(say(page, "any news about marmalade weather")).to_contain_text("Marmalade weather ahead")

    visit(page, "/history")
    latest = page.locator(".edit").first
    for words in ("night desk", title, "Marmalade weather ahead"):
        expect(latest).to_contain_text(words)
    press(latest, "Undo")
    expect(toast(page)).to_contain_text("Undid: reworded title")
    assert not site.api.get("posts", params={"q": "marmalade weather"}).json()["items"]


def test_a_chain_is_reordered_and_a_post_embargoed(page, site):
    key = site.find("posts", "apollo 11")["id"]
    first, second, *_ = site.api.get(f"posts/{key}").json()["chain"]
    visit(page, f"/posts/{key}")
    press(page, "Tell later")
    expect(page.locator(".step").first).to_contain_text(second["text"])
    press(toast(page), "Undo")
    expect(page.locator(".step").first).to_contain_text(first["text"])
    open_dialog(page, "Embargo")
    page.get_by_label("Until (UTC)").fill("2999-01-02T03:04")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("2 Jan 2999, 03:04 UTC")


def test_every_page_of_a_search_is_deleted_in_one_edit(page, site):
    thoughts = site.api.get("posts", params={"kind": "thought", "limit": 1000}).json()["items"]
    visit(page, "/browse?kind=thought")
    page.get_by_label("Select all on this page").click()
    page.get_by_role("button", name="Select every page").click()
    expect(page.locator(".bulk")).to_contain_text(f"{len(thoughts)} selected")
    press(page, "Delete")
    press(page, f"Delete {len(thoughts)} posts")
    expect(panel(page, "Posts")).to_contain_text("No post matches")
    press(toast(page), "Undo")
    expect(panel(page, "Posts")).to_contain_text(thoughts[0]["label"])


def test_topics_are_merged_and_split(page, site):
    merged = site.find("topics", "paul mccartney")["id"]
    visit(page, f"/topics/{merged}")
    open_dialog(page, "Merge into…")
    choose_topic(page, "john lenn", "John Lennon")
    expect(page.get_by_role("heading", level=1)).to_have_text("John Lennon")
    assert site.api.get(f"topics/{merged}").json()["label"] == "John Lennon"
    press(page, "Split off")
    expect(page.get_by_role("heading", level=1)).to_have_text("Paul McCartney")


def test_a_likely_duplicate_is_merged_from_review(page, site):
    [pair] = site.api.get("review/duplicates", params={"limit": 1}).json()["items"]
    visit(page, "/review?queue=duplicates")
    expect(page.locator(".item").first).to_contain_text(pair["evidence"][0])
    press(page, "Merge")
    expect(toast(page)).to_contain_text("Merged topics")
    assert site.api.get(f"topics/{pair['topic']['id']}").json()["id"] == pair["into"]["id"]


def test_a_correction_by_the_source_is_reviewed(page, site):
    story = {"id": "1", "title": "Nine seals counted off Tarn Head", "text": SEALS}
    site.ingest("seals.json", json.dumps([story]))
    key = site.find("posts", "tarn head")["id"]
    site.api.patch(f"posts/{key}", json={"title": "Nine splendid seals"})
    site.ingest("seals.json", json.dumps([story | {"title": "Five seals counted off Tarn Head"}]))
    visit(page, f"/posts/{key}")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Five seals")
    expect(page.locator(".compare")).to_contain_text("Nine splendid seals")
    visit(page, "/review?queue=source-changes")
    press(page, "Accept the source's")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    visit(page, "/history")
    expect(page.locator(".edit").first).to_contain_text("Accepted the source's title")
    expect(page.locator(".after").first).to_contain_text("Five seals")


def test_an_upload_is_cancelled_and_then_read_with_its_bad_row_reported(page):
    visit(page, "/sources")
    rows = f"{json.dumps(HARBOUR)}\n{{broken\n".encode()
    file = {"name": "harbour.jsonl", "mimeType": "text/plain", "buffer": rows}

    def choose():
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose files").press("Enter")
        chooser.value.set_files(file)

    page.route("**/sources/upload", lambda _never_sent: None)
    with page.expect_request("**/sources/upload"):
        choose()
    expect(page.get_by_role("button", name="Cancel upload")).to_be_focused()
    page.keyboard.press("Enter")
    expect(toast(page)).to_contain_text("cancelled")
    page.unroute_all()
    choose()
    expect(panel(page, "Each source")).to_contain_text("1 added, 1 failed")
    expect(panel(page, "Each source")).to_contain_text("line 2")


def test_markup_stays_text_everywhere(page, site):
    topic = site.find("topics", "usain bolt")["id"]
    visit(page, f"/write?topic={topic}")
    for label in ("Title", "Text", "Publisher (optional)"):
        page.get_by_label(label, exact=True).fill(MARKUP)
    press(page, "Publish")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert MARKUP in page.title()
    visit(page, f"/browse?node={topic}")
    panel(page, "Graph").locator("svg").get_by_text("<img").hover()
    expect(page.locator(".nicegui-echart > div").last).to_have_text(MARKUP)
    visit(page, "/history")
    expect(page.locator(".edit").first).to_contain_text(MARKUP)
    visit(page, "/")
    say(page, MARKUP)
    expect(page.locator(".bubble.user")).to_have_text(MARKUP)


def test_insights_lead_to_a_transcript_and_pairs_are_judged(page, site):
    visit(page, "/")
    for words in ("any news about zorbing", "tell me about tom hanks", "tell me about NASA"):
        say(page, words)
    page.get_by_role("radio").last.click()
    say(page, "no")  # It is answered only once the rating is stored.
    visit(page, "/insights")
    follow(panel(page, "Asked for, but not there"), "zorbing")
    follow(page, "UTC")
    expect(page.locator(".transcript")).to_contain_text("User rated 5 of 5")
    expect(page.get_by_role("heading", name="Tom Hanks")).to_be_visible()
    visit(page, "/insights/judge")
    press(page, "The first")
    expect(page.get_by_text("on 1 judged pair")).to_be_visible()


def written(site, title, *sentences):
    return site.api.post("posts", json={"title": title, "sentences": sentences}).json()


def test_a_stale_page_neither_reorders_nor_hides_a_barred_word(page, site):
    post = written(site, "Quendle fair", "The fair opened.", "A goat won.", "It rained.")
    path, order = f"posts/{post['id']}", [sentence["id"] for sentence in post["chain"]]
    visit(page, f"/{path}")
    site.api.patch(path, json={"chain": order[:2]})
    press(page, "Tell later")
    expect(toast(page)).to_contain_text("has changed since you read it")
    expect(page.locator(".step")).to_have_count(2)

    open_dialog(page.locator(".step").last, "Reword")
    page.get_by_label("Your wording").fill("A goat won, which is bullshit.")
    press(page, "Save")
    expect(toast(page)).to_contain_text("does not say 1 sentence (barred word: “bullshit”)")
    expect(panel(page, "Never said")).to_contain_text("A goat won")
    site.api.delete(path)


def test_a_doubtful_name_is_released_from_review(page, site):
    topic = f"topics/{site.find('topics', 'tom hanks')['id']}"
    post = written(site, "Wool prices climb", "Hanks of yarn cost more in Quendle this year.")
    site.api.patch(topic, json={"blocked": True})
    visit(page, "/review?queue=doubtful")
    row = page.locator(".item", has_text="Wool prices climb")
    expect(row).to_contain_text("“Hanks” is taken to mean Tom Hanks")
    press(row, "Something else")
    expect(row).to_have_count(0)
    assert site.api.get(f"posts/{post['id']}").json()["silent"] is None
    visit(page, f"/posts/{post['id']}")
    press(page, "It means that")
    expect(page.locator(".notice")).to_contain_text("Tom Hanks")
    site.api.patch(topic, json={"blocked": False})
    site.api.delete(f"posts/{post['id']}")


def test_a_posts_page_shows_what_was_left_out(page, site):
    site.ingest("weir.md", "# Skerrow weir\n\nThe weir is old. <!-- Ask Bob --> ![A heron](a.png)")
    visit(page, f"/posts/{site.find('posts', 'Skerrow weir')['id']}")
    left_out = panel(page, "Left out")
    expect(left_out).to_contain_text("A hidden comment: 2 words")
    expect(left_out).to_contain_text("A heron")
    expect(left_out).not_to_contain_text("Bob")


def test_a_replaced_post_is_compared_and_restored(page, site):
    for price in ("four", "six"):
        text = f"# Skarn ferry\n\nThe ferry to Skarn costs {price} pounds for every passenger."
        file = {"name": "ferry.md", "mimeType": "text/markdown", "buffer": text.encode()}
        token = {"Authorization": f"Bearer {site.token}"}
        assert page.request.post("/v1/ingest", multipart={"files": file}, headers=token).ok
    visit(page, "/history/versions")
    expect(page.locator(".before").first).to_contain_text("four pounds")
    press(page, "Restore")
    expect(page.get_by_text("Restored by night desk")).to_be_visible()
    follow(page, "Skarn ferry")
    expect(panel(page, "Former versions")).to_be_visible()
