"""The Rules and API views, in Chromium."""

import re

from playwright.sync_api import expect


def test_rules_can_be_browsed_and_tried(page):
    page.goto("/#rules")
    rules = page.locator("#rule-list li")
    expect(rules).to_have_count(2)
    page.get_by_label("Filter the rules").fill("tumour")
    expect(rules).to_have_text([re.compile("tumour → tumor")])
    page.get_by_label("Try a name").fill("tumour protein p53")
    expect(page.locator("#steps")).to_contain_text("NCBIGene:7157")


def test_the_filter_searches_what_is_shown(page):
    page.goto("/#rules")
    page.locator("#rules-model").select_option("ills")
    numbers = page.locator(".rule > .number")
    for words, found in {"drop": "123", "AS A WORD": "24", "zorblax": "3", "ending": ""}.items():
        page.get_by_label("Filter the rules").fill(words)
        expect(numbers).to_have_text(list(found))
        expect(page.locator("#rules-summary")).to_have_text(f"{len(found)} of 4 rules")


def test_a_traced_name_shows_the_rules_that_fired_or_the_reason_that_holds(page):
    page.goto("/#rules")
    page.locator("#rules-model").select_option("ills")
    page.get_by_label("Try a name").fill("neoplasms of the brain")
    expect(page.locator(".fired li")).to_have_text(
        [
            "1Drop s at a word's endgives neoplasm␣of␣the␣brain",
            "2Drop the as a wordgives neoplasm␣of␣brain",
        ]
    )
    page.get_by_label("Try a name").fill("astma")
    steps = page.locator("#steps")
    expect(steps).to_contain_text("no name has its keys, and it is too short for fuzzy search.")
    expect(steps).to_contain_text("No rule changes it")
    expect(steps).to_contain_text("DOID:2841")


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


def opened(page, summary):
    page.goto("/#api")
    operation = page.locator(".operation", has=page.get_by_text(summary, exact=True))
    operation.locator("summary").click()
    return operation


def test_a_text_with_line_breaks_can_be_pasted_into_a_body(page):
    operation = opened(page, "Annotate a text")
    operation.get_by_label("Request body").fill('{\n"text": "\\"A\\"\n\tBRCA1 gene"\n}')
    operation.get_by_role("button", name="Send").click()
    expect(operation.locator("pre")).to_contain_text(re.compile(r'"start": 5,\s+"end": 10,'))


def test_a_list_parameter_takes_commas(page):
    operation = opened(page, "Look a name up")
    operation.get_by_label("term").fill("p53")
    for taxa, names in {"9606,10090": {"TP53", "Trp53"}, "10090, ": {"Trp53"}}.items():
        operation.get_by_label("taxa").fill(taxa)
        page.keyboard.press("Enter")
        expect(operation.locator(".region")).to_have_attribute("data-state", "current")
        answer = operation.locator("pre").text_content()
        assert set(re.findall('"name": "(.*)"', answer)) == names
