from tests.support.holding import database_of
from tests.support.live import DESK, Race, Visitors, open_league


def test_erased_name_is_in_no_byte_of_the_database_or_the_logs(make_site):
    site = make_site("sqlite", LEAGUE_BACKUP_HOURS="0", LEAGUE_LOG_LEVEL="DEBUG")
    organiser = open_league(site)
    # Enough people that the database moves their rows from page to page.
    races = [Race(number, guests=300) for number in (1, 2, 3)]
    for race in races:
        organiser.publish(race)
    names = list(races[0].times)[10::30]

    def traces(name):
        files = [path for path in site.folder.rglob("*") if path.is_file() and "static" not in path.parts]
        return {
            path.name
            for path in files
            for word in name.lower().split()
            if word.encode() in path.read_bytes().lower()
        }

    with Visitors(site) as visitors:
        for name in names:
            assert traces(name)
            with database_of(site).connect() as own:
                pk, slug = own.execute(
                    "SELECT id, slug FROM league_competitor WHERE name = ?", [name]
                ).fetchone()
            assert site.get(f"/hills/profiles/{slug}/").ok
            organiser.post(f"{DESK}/erase/{pk}/", {"name": name})
            assert site.get(f"/hills/profiles/{slug}/").status_code == 404
            assert traces(name) == set()

    assert set(visitors.statuses) == {200}
