"""The page, in Chromium."""

import json
import re
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

TEXT = "🧬 Mutations in the BRCA1 gene raise the risk of breast cancer, as does interleukin 2."


@pytest.fixture(scope="module")
def browser(require):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    require(chromium, "Chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, url):
    """Any test fails if a script does, or if the page asks another site for anything."""
    faults = []
    with browser.new_context(base_url=url) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: url in r.url or faults.append(r.url))
        yield page
        assert page.title() != "run"
    assert not faults


def annotate(page, text):
    page.goto("/")
    expect(page.get_by_role("slider")).to_have_count(2)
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


def fits_the_screen(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_mentions_are_highlighted_by_model_and_open_their_details(page, tmp_path):
    marks = annotate(page, TEXT)
    expect(marks).to_have_text(["BRCA1", "breast cancer", "interleukin 2"])
    assert page.locator("#document").text_content() == TEXT
    colours = marks.evaluate_all("all => all.map(m => getComputedStyle(m).backgroundColor)")
    assert colours[0] == colours[2] != colours[1]

    marks.first.click()
    detail = page.locator("#detail")
    expect(detail.get_by_role("heading", name="BRCA1")).to_be_visible()
    link = detail.get_by_role("link", name="NCBIGene:672")
    expect(link).to_have_attribute("href", "https://bioregistry.io/NCBIGene:672")
    expect(detail).to_contain_text(re.compile(r"Score[01]\.\d\d"))
    expect(detail.locator(".reason")).not_to_be_empty()

    saved = json.loads(download(page, "Download JSON", tmp_path).read_bytes())
    assert saved["annotations"]["ills"]["concepts"][0]["id"] == "DOID:1612"
    page.get_by_role("checkbox", name="genes").uncheck()
    expect(marks).to_have_text(["breast cancer"])


def test_an_ambiguous_mention_shows_its_rival(page):
    marks = annotate(page, "The COX2 gene was expressed.")
    page.get_by_label("Threshold of genes").fill("0.01")
    marks.click()
    expect(page.locator("#detail .rivals")).to_contain_text(re.compile("PTGS2|MT-CO2"))


def test_the_threshold_changes_the_result_and_near_misses_say_why(page):
    marks = annotate(page, TEXT)
    expect(marks).to_have_count(3)
    page.get_by_label("Threshold of genes").press("End")
    expect(marks).to_have_text(["breast cancer"])
    page.get_by_label("Show near misses").check()
    page.locator("mark.missed", has_text="BRCA1").click()
    expect(page.locator("#detail")).to_contain_text("rejected")
    page.get_by_role("button", name="Reset").first.click()
    expect(page.locator("mark:not(.missed)")).to_have_count(3)
    expect(page.locator("#detail")).not_to_contain_text("rejected")


def test_mentions_of_two_models_may_overlap(page):
    text = "The BRCA2 deficiency syndrome is rare."
    marks = annotate(page, text)
    for slider in page.get_by_role("slider").all():
        slider.fill("0.01")
    expect(marks).to_have_count(2)
    assert page.locator("#document").text_content() == text
    marks.last.click()
    expect(page.locator("#detail")).to_contain_text("NCBIGene:675")


def test_mentions_can_be_read_by_keyboard_alone(page):
    expect(annotate(page, TEXT)).to_have_count(3)
    page.get_by_role("button", name="Download JSON").focus()
    heading = page.locator("#detail h3")
    for key, name in [
        ("Tab", None),
        ("Enter", "BRCA1"),
        ("ArrowRight", "breast cancer"),
        ("End", "IL2"),
    ]:
        page.keyboard.press(key)
        expect(heading).to_have_text([name] if name else [])
    page.keyboard.press("Escape")
    expect(heading).to_have_count(0)
    expect(page.locator("mark").last).to_be_focused()


def test_markup_in_a_document_or_a_dictionary_stays_text(page):
    text = "<img src=x onerror=document.title='run'> <b>Patients</b> with zorblax fever &amp; more."
    injected = page.locator("main").locator("img, b, i, script")
    marks = annotate(page, text)
    page.get_by_label("Threshold of ills").fill("0.01")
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


def test_a_pasted_list_is_settled_by_keyboard_and_downloaded(page, models, tmp_path):
    match(page, "BRCA1", "COX2", "2-Sep", "", "COX2 ", '=my "own", gene')
    expect(page.locator("#list-summary")).to_have_text("4 names in 5 rows, 2 to review")
    page.get_by_role("radio", name="PTGS2").press("Space")
    page.get_by_role("radio", name="SEPTIN2").press("ArrowDown")
    expect(page.locator("#list-summary")).to_contain_text("nothing left to review")
    page.get_by_role("button", name="No match").press("Enter")
    page.get_by_label("Search for a concept for =my").fill("tp5")
    page.get_by_role("radio", name="TP53").press("Space")

    book = openpyxl.load_workbook(download(page, "Download result", tmp_path))
    assert [(row[0].value, row[2].value, row[4].value) for row in book.active.iter_rows(2)] == [
        ("BRCA1", "BRCA1", "matched"),
        ("COX2", "PTGS2", "chosen"),
        ("2-Sep", None, "none"),
        ("COX2 ", "PTGS2", "chosen"),
        ('=my "own", gene', "TP53", "chosen"),
    ]
    assert book.active["A6"].data_type == "s"
    view = models["genes"].restrict(overrides=download(page, "Download overrides", tmp_path))
    assert [m.name for m in view.lookup("COX2")] == ["PTGS2"]
    assert view.lookup("2-Sep") == []


def test_choices_survive_matching_again_until_they_are_undone(page):
    match(page, "COX2")
    page.get_by_role("radio", name="MT-CO2").check()
    match(page, "COX2", "BRCA1")
    expect(page.get_by_role("radio", name="MT-CO2")).to_be_checked()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#list-summary")).to_have_text("2 names, 1 to review")


def test_a_workbook_comes_back_whole_with_the_choices(page, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the screen"])
    hits = book.create_sheet("Hits")
    for row in [("Well", "Marker"), ("007", "COX2"), ("008", "IL 2")]:
        hits.append(row)
    book.save(tmp_path / "screen.xlsx")
    page.goto("/#list")
    expect(page.locator("#list-model option")).to_have_count(2)
    page.get_by_label("Upload a sheet").set_input_files(tmp_path / "screen.xlsx")
    page.locator("#worksheet").select_option("Hits")
    page.locator("#column").select_option("Marker")
    page.get_by_role("radio", name="MT-CO2").check()
    path = download(page, "Download result", tmp_path)
    result = openpyxl.load_workbook(path)
    assert (path.name, result.sheetnames) == ("screen-matched.xlsx", book.sheetnames)
    assert [row[:3] for row in result["Hits"].values] == [
        ("Well", "Marker", "id"),
        ("007", "COX2", "NCBIGene:4513"),
        ("008", "IL 2", "NCBIGene:3558"),
    ]


def test_a_sheet_in_another_encoding_says_so_and_can_be_read(page, tmp_path):
    (tmp_path / "old.csv").write_text("Gene,Note\nBRCA1,Zürich\n", "cp1252")
    page.goto("/#list")
    expect(page.locator("#list-model option")).to_have_count(2)
    page.get_by_label("Upload a sheet").set_input_files(tmp_path / "old.csv")
    expect(page.get_by_role("alert")).to_contain_text("not UTF-8")
    page.locator("#encoding").select_option("cp1252")
    expect(page.locator("#rows")).to_contain_text("NCBIGene:672")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_rules_can_be_browsed_and_tried(page):
    page.goto("/#rules")
    rules = page.locator("#rule-list li")
    expect(rules).to_have_count(2)
    page.get_by_label("Filter the rules").fill("tumour")
    expect(rules).to_have_text([re.compile("tumour → tumor")])
    page.get_by_label("Try a name").fill("tumour protein p53")
    expect(page.locator("#steps")).to_contain_text("NCBIGene:7157")


def test_every_example_in_the_api_view_works(page):
    page.goto("/docs")
    operations = page.locator(".operation")
    expect(operations.first).to_be_visible()
    page.evaluate(
        "() => document.querySelectorAll('.operation form').forEach(form => form.requestSubmit())"
    )
    expect(page.locator(".operation pre")).to_have_text(
        [re.compile("^Status 200")] * operations.count()
    )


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
