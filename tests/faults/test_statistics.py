"""PostgreSQL plans queries from its count of each table's rows, which a vacuum can leave at nought."""

import datetime as dt

from tests.support.holding import database_of

DAYS, MATCHES_A_DAY = 2000, 10


def test_large_upload_is_rated_though_postgresql_believes_the_tables_empty(make_site):
    site = make_site("postgresql")
    site.run("migrate")
    with database_of(site).connect() as own:
        # As a vacuum leaves them if it runs during an upload into a site with no other results.
        own.execute("UPDATE pg_class SET reltuples = 0, relpages = 1 WHERE relname LIKE 'league\\_%'")
        own.execute(f"ALTER DATABASE {own.info.dbname} SET statement_timeout = '1min'")
    matches = [
        f"{dt.date(2015, 1, 1) + dt.timedelta(day)},Town {n},Rovers {n},1-0"
        for day in range(DAYS)
        for n in range(MATCHES_A_DAY)
    ]
    (site.folder / "matches.csv").write_text("\n".join(["Date,Home,Away,Score", *matches]))

    site.run("import_results", "matches.csv", "--league", "cup", "--sport", "football", "--yes")

    standings = site.run("standings", "--league", "cup").stdout.splitlines()[1:]
    assert [line.split(",")[4] for line in standings] == [str(DAYS)] * 2 * MATCHES_A_DAY
    with database_of(site).connect() as own:
        counted = own.execute("SELECT reltuples FROM pg_class WHERE relname = 'league_result'").fetchone()
    assert counted == (2 * len(matches),)
