"""A league's colour and logo. Whatever colour is chosen, text in it or on it stays legible."""

import colorsys
import io

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
lazy from PIL import Image, ImageDraw

from league.models import Logo

Colour = tuple[float, ...]

# The darkest light surface and the lightest dark one that carry links, as in theme.css.
LIGHT_SURFACE, DARK_SURFACE = "e6e9ed", "2b333d"
LEGIBLE = 4.6
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable"}


def parse(code: str) -> Colour:
    return tuple(byte / 255 for byte in bytes.fromhex(code))


def css(colour: Colour) -> str:
    return "#" + bytes(round(255 * part) for part in colour).hex()


def contrast(first: Colour, second: Colour) -> float:
    """The ratio that WCAG defines."""

    def luminance(colour: Colour) -> float:
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def legible(colour: Colour, surface: str, *, towards: float, ratio: float = LEGIBLE) -> Colour:
    """The nearest lightness of the same hue that reads on `surface`."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
    shades = (
        colorsys.hls_to_rgb(hue, lightness + (towards - lightness) * step / 100, saturation)
        for step in range(101)
    )
    return next(shade for shade in shades if contrast(shade, parse(surface)) >= ratio)


def theme_colours(code: str) -> dict[str, str]:
    colour = parse(code)
    return {
        "brand": css(colour),
        "on-brand": css(max(parse("ffffff"), parse("000000"), key=lambda ink: contrast(ink, colour))),
        "accent-light": css(legible(colour, LIGHT_SURFACE, towards=0)),
        "accent-dark": css(legible(colour, DARK_SURFACE, towards=1, ratio=5.5)),
    }


@require_safe
def theme(request: HttpRequest, league: str, colour: str) -> HttpResponse:
    rules = "".join(f"--{name}:{value};" for name, value in theme_colours(colour).items())
    return HttpResponse(f":root{{{rules}}}", content_type="text/css", headers=FOR_GOOD)


@require_safe
def emblem(request: HttpRequest, league: str, colour: str) -> HttpResponse:
    """A rising line in the league's colour, for link previews where there is no logo."""
    colours, png = theme_colours(colour), io.BytesIO()
    picture = Image.new("RGB", (1200, 1200), colours["brand"])
    line = [(250, 820), (500, 530), (680, 690), (950, 360)]
    ImageDraw.Draw(picture).line(line, colours["on-brand"], width=100, joint="curve")
    # Drawn large and reduced, which smooths its edges.
    picture.reduce(3).save(png, "PNG")
    return HttpResponse(png.getvalue(), content_type="image/png", headers=FOR_GOOD)


@require_safe
def logo(request: HttpRequest, league: str) -> HttpResponse:
    png = Logo.objects.filter(league__slug=league).values_list("png", flat=True).first()
    if png is None:
        raise Http404
    return HttpResponse(bytes(png), content_type="image/png", headers=FOR_GOOD if "v" in request.GET else {})
