"""The Copy buttons give the code that the other tests run, and the API's examples run as copied."""

import re

import pytest

from tests.support import pages
from tests.support.helpers import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.extras, pytest.mark.usefixtures("without_search")]


def address_of(path):
    return re.sub(r"(index)?\.md$", "", path.relative_to(ROOT / "docs").as_posix())


SOURCES = {address_of(path): path.read_text("utf-8") for path in sorted(ROOT.glob("docs/**/*.md"))}
API_PAGES = [address for address, source in SOURCES.items() if "<!-- api:" in source]
WITH_CODE = [address for address, source in SOURCES.items() if "```" in source]
BLOCKS = ".highlight:not(.doc-signature)"


def copied(page, elements):
    for element in elements.all():
        classes = element.get_attribute("class").replace("language-", "").split()
        button = element.get_by_title("Copy to clipboard")
        if "output" in classes:
            assert not button.is_visible()
            code = element.locator("code").text_content()
        else:
            button.click()
            code = page.evaluate("navigator.clipboard.readText()")
        title = "".join(element.locator(".filename").all_inner_texts())
        yield pages.Block(["sh" if each == "bash" else each for each in classes], code, title)


def run_as_pasted(folder, blocks):
    whole = pages.Block([], "".join(b.code for b in blocks), shown="".join(b.shown for b in blocks))
    pages.compare(whole, pages.run_file(folder, "page.py", whole.code))


@pytest.mark.parametrize("address", WITH_CODE, ids=lambda address: address or "home")
def test_a_page_copies_the_code_that_is_tested(page, address):
    page.goto(address)
    written = [block.code for block in pages.blocks_in(SOURCES[address])]
    assert [block.code for block in copied(page, page.locator(BLOCKS))] == written


def test_each_example_in_the_api_runs_by_itself(page, tmp_path_factory):
    count = 0
    for address in API_PAGES:
        page.goto(address)
        for entry in page.locator(f".doc-contents:has(> {BLOCKS})").all():
            blocks = list(copied(page, entry.locator(f"> {BLOCKS}")))
            pages.check(blocks, tmp_path_factory.mktemp("entry"), run_as_pasted)
            count += 1
    assert count >= 50
