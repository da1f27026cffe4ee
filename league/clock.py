"""A time as a stopwatch shows it."""


def clock_text(seconds: float, decimals: int | None = None) -> str:
    """3:05.2 or 1:02:09. Without `decimals`, as many as the time has, up to three."""
    whole, _point, fraction = f"{abs(seconds):.{3 if decimals is None else decimals}f}".partition(".")
    minutes, second = divmod(int(whole), 60)
    hours, minute = divmod(minutes, 60)
    sign = "-" if seconds < 0 else ""
    text = f"{sign}{hours}:{minute:02}:{second:02}" if hours else f"{sign}{minute}:{second:02}"
    fraction = fraction.rstrip("0") if decimals is None else fraction
    return f"{text}.{fraction}" if fraction else text
