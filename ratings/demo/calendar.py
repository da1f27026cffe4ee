"""Dates for the demo, counted back from today so that the latest season is always under way."""

import datetime as dt


def season_dates(
    today: dt.date, *, weekday: int, count: int, to_come: int, every: int = 7
) -> dict[str, list[dt.date]]:
    """Three seasons' dates by name, oldest first. The last `to_come` of them are after today."""
    latest = today - dt.timedelta(days=(today.weekday() - weekday - 1) % 7 + 1)
    seasons = {}
    for years_back in (2, 1, 0):
        dates = [
            latest + dt.timedelta(days=every * (n + 1 + to_come - count), weeks=-52 * years_back)
            for n in range(count)
        ]
        seasons[years_back] = dates
    first, last = seasons[0][0].year, seasons[0][-1].year
    return {
        str(first - back) if first == last else f"{first - back}-{(last - back) % 100:02}": dates
        for back, dates in seasons.items()
    }
