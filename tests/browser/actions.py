"""What a person does on the pages."""

from playwright.sync_api import expect


def visit(page, path):
    page.goto(path)
    page.wait_for_function("() => window.did_handshake")


def press(within, label):
    within.get_by_role("button", name=label, exact=True).first.click()


def panel(page, title):
    return page.get_by_role("region", name=title, exact=True)


def dot(page, label):
    return panel(page, "Graph").locator("svg").get_by_text(label, exact=True)


def toast(page):
    return page.locator(".toast")


def say(page, words):
    """Returns the reply."""
    expect(page.locator(".reply").first).to_be_visible()
    earlier = page.locator(".reply").count()
    page.get_by_label("Message").fill(words)
    page.keyboard.press("Enter")
    reply = page.locator(".reply").nth(earlier)
    expect(reply).to_be_visible()
    return reply
