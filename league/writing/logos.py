"""A league's logo. It is drawn afresh from the upload, so that nothing but its pixels is kept."""

import hashlib
import io
from typing import IO

lazy from PIL import Image, ImageOps

from league.models import League, Logo
from league.writing.journal import RefusedError, User, recording

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MAX_PIXELS = 25_000_000
BOUNDS = (256, 256)


def redraw(upload: IO[bytes]) -> bytes:
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            drawn = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise RefusedError(f"A logo can have at most {MAX_PIXELS // 1_000_000} megapixels.") from None
    except OSError, ValueError, SyntaxError:
        raise RefusedError("That is not a picture that can be used. Send a PNG, JPEG, GIF or WebP.") from None
    drawn.thumbnail(BOUNDS)
    drawn.info.clear()
    drawn.save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def set_logo(league: League, png: bytes | None, *, user: User = None) -> None:
    """The old picture is not kept, so this cannot be undone."""
    summary = "Changed the logo" if png else "Removed the logo"
    with recording(league, user=user, summary=summary, undoable=False) as change:
        Logo.objects.filter(league=league).delete()
        if png:
            Logo.objects.create(league=league, png=png)
        digest = hashlib.sha256(png).hexdigest() if png else ""
        change.update(League.objects.filter(pk=league.pk), logo_digest=digest)
