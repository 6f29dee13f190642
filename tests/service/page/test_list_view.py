"""The List view, in Chromium."""

import openpyxl
from browsing import download, match
from playwright.sync_api import expect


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
        (None, None, None),
        ("COX2 ", "PTGS2", "chosen"),
        ('=my "own", gene', "TP53", "chosen"),
    ]
    assert book.active["A7"].data_type == "s"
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


def test_pasted_columns_are_a_table_whose_download_gains_ids_and_a_summary(page, tmp_path):
    match(page, "Well\tTarget", "A1\tBRCA1", "A2\tTP53", "A3\tIL2")
    expect(page.locator("#list-summary")).to_contain_text("3 names")
    expect(page.locator("#column option")).to_have_text(["Well", "Target"])
    page.get_by_text("Add to the download").click()
    page.get_by_label("HGNC").check()
    book = openpyxl.load_workbook(download(page, "Download result", tmp_path))
    assert [cell.value for cell in book.active["H"]][:2] == ["HGNC", "HGNC:1100"]
    expect(page.locator("#list-notices")).to_contain_text("3 rows")
    page.locator("#header-row").fill("2")
    page.locator("#header-row").press("Tab")
    expect(page.locator("#list-summary")).to_contain_text("2 names")


def test_an_edited_list_marks_its_result_as_out_of_date(page):
    match(page, "BRCA1")
    expect(page.locator("#list-summary")).to_contain_text("1 name")
    page.locator("#list-input").fill("TP53")
    expect(page.get_by_text("the list has changed")).to_be_visible()
    expect(page.locator("#list-result")).to_have_attribute("inert", "")


def test_a_file_that_was_saved_again_is_to_be_picked_again(page, tmp_path):
    (path := tmp_path / "list.csv").write_text("Gene\nBRCA1\n")
    page.goto("/#list")
    expect(page.locator("#list-model option")).to_have_count(2)
    page.get_by_label("Upload a sheet").set_input_files(path)
    expect(page.locator("#rows")).to_contain_text("NCBIGene:672")
    path.unlink()
    page.get_by_role("button", name="Match", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Pick it again")
