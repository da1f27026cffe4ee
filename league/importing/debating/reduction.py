"""Cuts Tabbycat's archive down to what ratings need, before it is stored or read."""

import re
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from league.importing.debating.words import is_safe_category
from league.importing.draft import RefusedFileError, Source

# Any of these marks an archive, even one whose beginning is lost.
_MARKS = re.compile(rb"<(?:tournament|debate|speaker|adjudicator|feedback) [\w-]+=|<tournament>|<!ENTITY\s")
# The only elements and attributes that survive: tag -> (attributes, children).
_KEPT: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "tournament": (("name", "short"), ("round", "participants", "speaker-category", "institution", "venue")),
    "round": (("name", "abbreviation", "elimination", "start"), ("debate",)),
    "debate": (("chair", "venue"), ("side",)),
    "side": (("team",), ("ballot", "speech")),
    "ballot": (("adjudicators", "rank"), ()),
    "speech": (("speaker",), ()),
    "participants": ((), ("team",)),
    "team": (("id", "name"), ("speaker",)),
    "speaker": (("id", "institutions", "categories"), ()),
    "speaker-category": (("id",), ()),
    "institution": (("id", "region"), ()),
    "venue": (("id",), ()),
}
_NAMED_BY_TEXT = {"speaker", "speaker-category", "institution", "venue"}


def is_archive(source: Source) -> bool:
    # Without its zero bytes, UTF-16 shows the same marks.
    return bool(_MARKS.search(source.data.replace(b"\0", b"")))


def reduce_source(source: Source) -> Source:
    """Return a file fit to be stored: an archive without its confidential parts, or any other as it is."""
    if not is_archive(source):
        return source
    return Source(source.name, tostring(open_archive(source), encoding="utf-8"))


def open_archive(source: Source) -> Element:
    """Parse an archive and keep only what ratings need."""
    try:
        root = fromstring(source.data.lstrip())
    except DefusedXmlException:
        raise RefusedFileError(
            f"{source.name} declares XML entities, which Tabbycat's archives never do. Export it again."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise RefusedFileError(
            f"{source.name} is a damaged or incomplete Tabbycat archive ({error}). Export it again."
        ) from None
    if root.tag != "tournament":
        raise RefusedFileError(f"{source.name} is XML, but not a Tabbycat archive of one tournament.")
    kept = Element(root.tag)
    _copy_needed(root, kept)
    _drop_private_categories(kept)
    return kept


def _copy_needed(original: Element, copy: Element) -> None:
    attributes, children = _KEPT[original.tag]
    copy.attrib = {name: original.attrib[name] for name in attributes if name in original.attrib}
    if original.tag in _NAMED_BY_TEXT:
        copy.text = " ".join((original.text or "").split())
    for child in original:
        if child.tag in children:
            _copy_needed(child, SubElement(copy, child.tag))


def _drop_private_categories(root: Element) -> None:
    root[:] = [
        child for child in root if child.tag != "speaker-category" or is_safe_category(child.text or "")
    ]
    safe = {category.get("id") for category in root.iterfind("speaker-category")}
    for speaker in root.iter("speaker"):
        speaker.set(
            "categories", " ".join(id_ for id_ in speaker.get("categories", "").split() if id_ in safe)
        )
