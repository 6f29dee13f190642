"""What holds in every view, in Chromium."""

import json
import re

import pytest
from browsing import TEXT, annotate, download, match, notice
from playwright.sync_api import expect

from onoma.service import create_app

NO_ANSWER = re.compile("The service does not answer")


def fits_the_screen(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_markup_in_a_document_or_a_dictionary_stays_text(page):
    text = "<img src=x onerror=document.title='run'> <b>Patients</b> with zorblax fever &amp; more."
    injected = page.locator("main").locator("img, b, i, script")
    marks = annotate(page, text)
    marks.filter(has_text="zorblax fever").click()
    expect(page.locator("#detail h3")).to_have_text("<img src=x onerror=document.title='run'>")
    expect(page.locator("#detail")).to_contain_text("<script>")
    assert page.locator("#document").text_content() == text
    match(page, "zorblax fever", "<i>unknown</i>", model="ills")
    expect(page.locator("#rows")).to_contain_text("<img src=x")
    expect(page.locator("#rows")).to_contain_text("<i>unknown</i>")
    page.goto("/#rules")
    page.locator("#rules-model").select_option("ills")
    expect(page.locator("#rule-list")).to_contain_text("<b>zorblax")
    expect(injected).to_have_count(0)


def test_every_view_fits_a_narrow_screen(page):
    page.set_viewport_size({"width": 320, "height": 640})
    annotate(page, f"{TEXT} {'ACGT' * 50}").first.click()
    expect(page.locator("#detail h3")).to_be_in_viewport()
    assert fits_the_screen(page)
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#detail")).to_be_hidden()
    match(page, "COX2", "BRCA1")
    assert fits_the_screen(page)
    for view, content in {"rules": ".rule", "api": ".operation"}.items():
        page.goto(f"/#{view}")
        page.locator(content).first.click()
        assert fits_the_screen(page)


def test_an_edited_text_marks_the_result_as_old_until_it_is_updated(page, tmp_path):
    marks = annotate(page, "The BRCA1 gene.")
    marks.click()
    expect(page.locator("#detail h3")).to_have_text("BRCA1")
    box, said = page.get_by_role("textbox", name="Text"), notice(page, "#text-result")
    box.fill("The TP53 gene.")
    expect(said).to_contain_text("Out of date")
    expect(page.locator("#text-result")).to_have_js_property("inert", True)
    expect(page.locator("#detail h3")).to_be_hidden()
    box.fill("The BRCA1 gene.")
    expect(said).to_be_hidden()
    box.fill("The TP53 gene.")
    said.get_by_role("button", name="Update").click()
    saved = json.loads(download(page, "Download JSON", tmp_path).read_bytes())
    assert saved["text"] == "The TP53 gene."
    assert [concept["name"] for concept in saved["annotations"]["genes"]["concepts"]] == ["TP53"]


def test_a_slow_answer_is_awaited_in_the_open_and_never_replaces_a_later_one(page):
    page.goto("/#rules")
    rules, held = page.locator("#rule-list li"), []
    expect(rules).to_have_count(2)
    page.route("**/v1/rules?model=ills", lambda route: held.append(route))
    with page.expect_request("**/v1/rules?model=ills"):
        page.locator("#rules-model").select_option("ills")
    expect(notice(page, "#rules")).to_contain_text("Loading")
    expect(page.locator("#rules")).to_have_js_property("inert", True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("ills")):
        page.locator("#rules-model").select_option("genes")
    expect(notice(page, "#rules")).to_be_hidden()
    expect(rules).to_have_count(2)


def test_the_text_view_shows_nothing_old_in_an_outage_and_recovers(page):
    marks = annotate(page, TEXT)
    marks.first.click()
    heading = page.locator("#detail h3")
    expect(heading).to_have_text("BRCA1")
    page.context.set_offline(True)
    marks.last.click()
    expect(notice(page, "#detail-content")).to_contain_text(NO_ANSWER)
    expect(heading).to_be_hidden()
    page.get_by_label("Threshold of ills").fill("0.95")
    expect(notice(page, "#text-result")).to_contain_text(NO_ANSWER)
    expect(marks.first).to_be_hidden()
    page.context.set_offline(False)
    expect(marks).to_have_text(["BRCA1", "interleukin 2"])
    expect(heading).to_have_text("IL2")
    expect(page.get_by_text(NO_ANSWER)).to_have_count(0)


def test_the_rules_view_shows_nothing_old_in_an_outage_and_recovers(page):
    page.goto("/#rules")
    page.get_by_label("Try a name").fill("asthma")
    expect(page.locator("#steps")).to_contain_text("No match")
    page.context.set_offline(True)
    page.locator("#rules-model").select_option("ills")
    for content in ("#rules", "#steps"):
        expect(notice(page, content)).to_contain_text(NO_ANSWER)
        expect(page.locator(content)).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("#rule-list li")).to_have_count(4)
    expect(page.locator("#steps")).to_contain_text("DOID:2841")


@pytest.mark.parametrize(("view", "rows"), [("Rules", ".rule"), ("API", ".operation")])
def test_a_view_first_opened_in_an_outage_says_so_and_recovers(page, view, rows):
    expect(annotate(page, TEXT)).to_have_count(3)
    page.context.set_offline(True)
    page.get_by_role("link", name=view).click()
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    if view == "Rules":
        page.get_by_label("Filter the rules").fill("t")
        expect(page.get_by_text("This model has no rules")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator(rows).first).to_be_visible()


def test_an_api_answer_is_marked_as_old_after_an_edit_and_goes_in_an_outage(page):
    page.goto("/#api")
    operation = page.locator(".operation", has_text="Look a name up")
    operation.locator("summary").click()
    answer = operation.locator("pre")
    operation.get_by_label("term").press("Enter")
    expect(answer).to_contain_text("Status 200")
    operation.get_by_label("term").fill("TP53")
    expect(operation).to_contain_text("Out of date")
    page.context.set_offline(True)
    operation.get_by_label("term").press("Enter")
    expect(operation).to_contain_text(NO_ANSWER)
    expect(answer).to_be_hidden()
    page.context.set_offline(False)
    expect(answer).to_contain_text("NCBIGene:7157")


def test_a_service_that_comes_back_with_other_models_is_noticed(page, page_models, serving):
    apps = [create_app(page_models)]

    async def switching(scope, receive, send):
        await apps[-1](scope, receive, send)

    with serving(switching) as url:
        expect(annotate(page, TEXT, url)).to_have_count(3)
        page.context.set_offline(True)
        page.get_by_role("checkbox", name="ills").uncheck()
        expect(notice(page, "#text-result")).to_contain_text(NO_ANSWER)
        apps.append(create_app(page_models[:1]))
        page.context.set_offline(False)
        expect(page.get_by_role("alert")).to_contain_text("other models now")
