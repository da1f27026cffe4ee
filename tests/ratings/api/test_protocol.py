import os
import subprocess
import sys

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from league.models import Result
from tests.support.leagues import make_league, race


def test_answer_is_cached_until_something_changes(hills, client, django_assert_num_queries):
    url = "/api/leagues/hills/standings"
    known = {"if-none-match": client.get(url)["ETag"]}
    with django_assert_num_queries(1):
        unchanged = client.get(url, headers=known)
    assert (unchanged.status_code, unchanged["Access-Control-Allow-Origin"]) == (304, "*")
    race(hills, "2025-05-20", "Ben Rook,3:00", "Ada Finch,4:00")
    assert client.get(url, headers=known).status_code == 200


def test_api_is_read_only(hills, client):
    statuses = [
        client.generic(method, "/api/leagues/hills").status_code for method in ("HEAD", "OPTIONS", "POST")
    ]
    assert statuses == [200, 204, 405]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *(
            (path, 404)
            for path in ("nowhere", "hills/nothing", "hills/events?season=1066", "hills/events/%00")
        ),
        ("empty/standings", 404),
        ("hills/competitors?q=%00", 400),
        (f"hills/results/{2**63}", 422),
    ],
)
def test_errors_are_json(hills, get, path, status):
    make_league(slug="empty")
    assert isinstance(get(path, status)["detail"], str)


def test_reference_and_manual_cover_every_endpoint(db, client, settings):
    reference, manual = client.get("/api/").content.decode(), (settings.ROOT / "docs/api.md").read_text()
    paths = client.get("/api/openapi.json").json()["paths"]
    assert len(paths) == 15
    for path in paths:
        assert f"<code>{path}</code>" in reference
        assert f"`{path.replace('/api/leagues/{league}/', '…/')}`" in manual


def test_pages_and_commands_do_not_import_the_apis_libraries(tmp_path):
    heavy = {"ninja", "pydantic", "icalendar", "xlsxwriter"}
    code = f"import sys, league.site.urls; print({heavy} & set(sys.modules))"
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
    done = subprocess.run(
        command, env=os.environ | {"LEAGUE_DATA_DIR": str(tmp_path)}, capture_output=True, text=True
    )
    assert done.stdout.strip() == "set()", done.stderr


def test_schemathesis_finds_no_server_error(hills, live_server, transactional_db, client):
    schema = schemathesis.openapi.from_url(f"{live_server.url}/api/openapi.json")
    real = {
        "league": "hills",
        "event": "2025-05-06-quarry-bank",
        "competitor": "ada-finch",
        "result": Result.objects.first().pk,
    }
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    answered = set()
    for operation in (each.ok() for each in schema.get_all_operations()):
        cases = st.one_of(
            *(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        )

        @settings(max_examples=20, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(case=cases, kept=st.sets(st.sampled_from(sorted(real.keys() - {"league"}))))
        def fuzz(case, kept):
            # Invented leagues and seasons would never get past the 404.
            given_parts = case.path_parameters or {}
            case.path_parameters = {
                name: value if name in kept else real[name] for name, value in given_parts.items()
            }
            if isinstance(case.query, dict) and not kept:
                case.query.pop("season", None)
            if case.call_and_validate(checks=checks).status_code == 200:
                answered.add(case.path)

        fuzz()
    assert len(answered) >= 14
