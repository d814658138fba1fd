from hashlib import sha256
from urllib.parse import parse_qsl

import pytest

from tests.reference import rows
from webapp.rules.bridge import Lesson


@pytest.mark.parametrize("link", rows("bridge_links.csv"), ids=lambda link: link["query"])
def test_a_link_that_was_sent_keeps_its_boards_card_for_card(link):
    fields = dict(parse_qsl(link["query"]))
    boards = Lesson.parse(fields).boards(fields["seed"], fields["boards"])
    text = "\n".join(f"{b.number} {b.dealer} {b.vulnerable} {b.deal()}" for b in boards)
    assert sha256(text.encode()).hexdigest()[:16] == link["sha256"]
