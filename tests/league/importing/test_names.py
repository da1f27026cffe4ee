import pytest

from league.importing.names import name_key, tidy_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Søren Kjær", "soren  KJAER"),
        ("Łucja Weiß", "Lucja Weiss"),
        ("Aoife O’Dea-Lee", "Aoife O'Dea Lee"),
        ("Rene\u0301e", "Renée"),
        ("Νίκος", "ΝΙΚΟΣ"),
    ],
)
def test_name_key_for_one_person(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("王伟", "王芳"), ("राम", "रमा"), ("かとう", "がとう"), ("Jan", "Jane")]
)
def test_name_key_for_two_people(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    "text",
    ["\ufeff Ana\xa0 Cruz\u200b\n", "\x1b[1;32mAna Cruz\x1b[0m", "Ana\x85Cr\x9duz", "Ａｎａ\u3000Ｃｒｕｚ"],
)
def test_tidy_name_with_invisible_or_full_width_characters(text):
    assert tidy_name(text) == "Ana Cruz"


def test_tidy_name_leaves_an_accent_typed_for_an_apostrophe():
    assert tidy_name("Aoife O´Dea") == "Aoife O´Dea"
