import pytest

from league.importing.categories import categories_in


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("F|W|L|Female|Ladies|WSEN|FV40|LV50|VW45-49|FU23|Women's", ("Women",)),
        ("M|Male|Open|M40|MV40|MSEN|SM25-29", ("Open",)),
        ("V40|Senior|Road bike|Men and Women|", ()),
        ("Junior Women|Women (juniors)", ("Women", "Junior")),
    ],
)
def test_categories_in_codes(texts, expected):
    assert {categories_in(text, ["Women", "Junior"]) for text in texts.split("|")} == {expected}
