import os
import re

from tests.support.site import ROOT


def test_installed_command_serves_pages_and_static_files(site):
    if installed := os.environ.get("LEAGUE_TEST_COMMAND"):
        site.command = [installed]
        del site.env["PYTHONPATH"]
        assert str(ROOT / "league") not in site.python("import league; print(league.__file__)")
    site.serve("--demo")

    home = site.get("/")
    pages = [home, site.get("/admin/login/")]
    pages += [site.get(path) for path in set(re.findall(r'href="(/[\w-]+/)"', home.text))]
    assert len(pages) > 2
    assert {page.url: page.status_code for page in pages if not page.ok} == {}

    paths = {path for page in pages for path in re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.text)}
    assert any(not path.startswith("/static/admin/") for path in paths)
    files = [site.get(path) for path in paths]
    assert all(file.ok and "immutable" in file.headers["Cache-Control"] for file in files)
    assert all(file.headers["Content-Encoding"] == "gzip" for file in files if len(file.content) > 1000)
