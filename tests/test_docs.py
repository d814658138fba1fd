import doctest
import re

import pytest

from tests.reference import document
from tests.servers import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda page: page.name
)
def test_the_examples_give_what_they_show(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text_of(page), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried) == (0, text_of(page).count(">>> "))


def test_the_checker_in_the_docs_gives_the_reference_orders():
    names = {}
    exec(
        re.search(r"```python\n(.*?)```", text_of(PROJECT / "docs/fairness.md"), re.DOTALL)[1],
        names,
    )
    for case in document("shuffles.json"):
        found = names["check"](case["seed"], case["phrase"], case["decks"])
        assert found == (case["commitment"], case["order"].split())


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", text_of(page)):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    assert all(f"(docs/{page.name})" in text_of(PAGES[0]) for page in PAGES[1:])
