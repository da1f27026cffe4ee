"""Every parameter that a public page offers is given values that no form would send."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Upload
from league.sports import SPORTS
from tests.support.crawling import crawl, kind_of, route_of
from tests.support.desk import small_league

EXTREMES = ("9" * 5000, "9" * 30, "-1", "nan", "9999-12-31", [f"n{number}" for number in range(450)])
MOST_QUERIES = 80
SECRET = "07700 900461"


@pytest.mark.django_db
@pytest.mark.parametrize("sport", SPORTS)
def test_public_pages_bound_their_inputs_and_serve_no_upload(client, sport):
    league = small_league(sport)
    draft = Upload.objects.create(league=league, title=SECRET)
    draft.files.create(name="sheet.csv", data=f"Name,Phone\nAda Finch,{SECRET}".encode())
    visits = crawl(client, ["/"], ["Ada Finch"])
    assert not [url for url, visit in visits.items() if SECRET in visit.text]

    offered = {}
    for url in visits:
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query))
        kind = kind_of(route_of(url))
        offered |= {(kind, name): (parts.path, query) for name in query if not name.endswith("sort")}
    assert len(offered) > 10

    client.raise_request_exception = False
    faults = []
    for (_, name), (path, query) in offered.items():
        for value in EXTREMES:
            with CaptureQueriesContext(connection) as queries:
                status = client.get(path, query | {name: value}).status_code
            if status >= 500 or len(queries) > MOST_QUERIES:
                faults.append((path, name, value[:3], len(value), status, len(queries)))
            connection.queries_log.clear()
    assert faults == []
