"""Steps that a user takes in the page, for Playwright."""

from playwright.sync_api import expect

TEXT = "🧬 Mutations in the BRCA1 gene raise the risk of breast cancer, as does interleukin 2."


def annotate(page, text, address="/"):
    page.goto(address)
    page.get_by_role("textbox", name="Text").fill(text)
    page.keyboard.press("Control+Enter")
    return page.locator("mark")


def match(page, *names, model="genes"):
    page.goto("/#list")
    page.locator("#list-model").select_option(model)
    page.get_by_label("Names, one a line").fill("\n".join(names))
    page.get_by_role("button", name="Match", exact=True).click()
    expect(page.locator("#list-result")).to_be_visible()


def download(page, button, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def notice(page, content):
    """What the region around some content says about it."""
    return page.locator(f".region:has(> {content}) > .notice")
