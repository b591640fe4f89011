"""What a person does on the pages."""

from playwright.sync_api import expect


def visit(page, path):
    page.goto(path)
    page.wait_for_function("() => window.socket?.connected && document.fonts.status == 'loaded'")


def follow(within, label):
    """Returns on the next page, so that no later wait can pass on this one."""
    link = within.get_by_role("link", name=label).first
    with link.page.expect_navigation():
        link.click()


def settle(page):
    """A click on a part that the server is about to redraw would be lost."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def press(within, label):
    within.get_by_role("button", name=label, exact=True).first.click()


def open_dialog(within, label):
    """Returns once the dialog has placed the keyboard, which would otherwise move mid-word."""
    press(within, label)
    page = getattr(within, "page", within)
    expect(page.locator(".q-dialog :focus:not([tabindex='-1'])")).to_be_visible()


def choose_topic(page, typed, name):
    offered_before = page.locator(".choices > *").first.element_handle()
    page.keyboard.insert_text(typed)  # over the name that is there
    offered_before.wait_for_element_state("hidden")
    page.get_by_role("dialog").get_by_role("button", name=name).click()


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
