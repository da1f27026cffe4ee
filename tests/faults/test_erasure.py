from tests.support.holding import database_of
from tests.support.live import DESK, Race, Visitors, open_league


def test_erased_name_is_in_no_byte_of_the_database_or_the_logs(make_site):
    site = make_site("sqlite", LEAGUE_BACKUP_HOURS="0", LEAGUE_LOG_LEVEL="DEBUG")
    organiser, race = open_league(site), Race(1, guests=50)
    organiser.publish(race)
    name = list(race.times)[-1]
    with database_of(site).connect() as own:
        pk, slug = own.execute("SELECT id, slug FROM league_competitor WHERE name = ?", [name]).fetchone()
        # Even with secure_delete, about one name in a thousand has a stray copy. This makes sure of one.
        own.execute("PRAGMA secure_delete = OFF")
        own.execute("CREATE TABLE stray AS SELECT ?", [name * 50_000])
        own.execute("DROP TABLE stray")

    def files_that_hold_it():
        files = (path for path in site.folder.rglob("*") if path.is_file() and "static" not in path.parts)
        words = name.lower().encode().split()
        return [path.name for path in files if any(map(path.read_bytes().lower().__contains__, words))]

    assert files_that_hold_it()
    with Visitors(site) as visitors:
        assert site.get(f"/hills/profiles/{slug}/").ok
        organiser.post(f"{DESK}/erase/{pk}/", {"name": name})
        assert site.get(f"/hills/profiles/{slug}/").status_code == 404
        visitors.look()

    assert files_that_hold_it() == []
    assert set(visitors.statuses) == {200}
