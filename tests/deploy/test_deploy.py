"""Docker and systemd may not run where tests do, so their files are checked and their commands run bare."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import requests
import yaml

from tests.league.backup.keep import FILL
from tests.support.processes import free_port, program, wait_until
from tests.support.site import PASSWORD, ROOT, submit

DEPLOY = ROOT / "deploy"
BIN = Path(sys.executable).parent
UNITS = sorted(DEPLOY.glob("systemd/*.service"))
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
COMMANDS = {
    "compose": [SERVICES[name]["command"] for name in ("web", "worker", "beat")],
    "systemd": [shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1]) for unit in reversed(UNITS)],
}
# Keeps Caddy on loopback, with an authority of its own that it installs nowhere.
CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
}}
import {path}
"""


def test_compose_file_is_valid_and_needs_a_password(tmp_path):
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy")
    example = (DEPLOY / "env.example").read_text()

    def config(text):
        (folder / ".env").write_text(text)
        return subprocess.run(
            [program("docker-compose"), "config"], cwd=folder, capture_output=True, text=True
        )

    assert "Set POSTGRES_PASSWORD" in config(example).stderr
    services = yaml.safe_load(config(example.replace("PASSWORD=", "PASSWORD=abc")).stdout)["services"]
    assert services["worker"]["environment"]["DATABASE_URL"] == "postgres://league:abc@postgres/league"
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


def test_dockerfile_copies_all_that_the_wheel_needs():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {"pyproject.toml", "requirements.lock", "README.md", *wheel["packages"], *wheel["force-include"]}
    copies = re.findall(r"^COPY (\w.*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)

    assert set(" ".join(copies).split()) == needed
    assert set(re.findall(r"!(\S+)", (DEPLOY / "Dockerfile.dockerignore").read_text())) == needed


def test_systemd_units_are_valid(tmp_path):
    for unit in UNITS:
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/club-league/bin", str(BIN)))

    command = [program("systemd-analyze"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (done.returncode, "club-league" in done.stderr) == (0, False), done.stderr


class From(requests.adapters.HTTPAdapter):
    """Connects from another loopback address, as another visitor would."""

    def __init__(self, address):
        self.address = address
        super().__init__()

    def init_poolmanager(self, *args, **options):
        super().init_poolmanager(*args, source_address=(self.address, 0), **options)


def start_behind_caddy(site, commands):
    caddy = program("caddy")
    web, *others = ([BIN / Path(name).name, *arguments] for name, *arguments in commands)
    site.start([*web, "--host", "127.0.0.1", "--port", site.port]).wait_until(
        site.health, "the site answered"
    )
    for command in others:
        site.start(command)
    (site.folder / "Caddyfile").write_text(CADDYFILE.format(path=DEPLOY / "Caddyfile"))
    site.env.update(XDG_DATA_HOME=str(site.folder), XDG_CONFIG_HOME=str(site.folder))
    site.start([caddy, "run"]).wait_for_log("certificate obtained")


def visitor(site, address):
    session = site.session()
    session.verify = str(site.folder / "caddy/pki/authorities/local/root.crt")
    session.mount("https://", From(address))
    return session


@pytest.mark.parametrize(("way", "database"), [("compose", "postgresql"), ("systemd", "sqlite")])
def test_deployed_commands_serve_rate_and_back_up_behind_tls(make_site, redis_server, way, database):
    url = f"https://localhost:{free_port()}"
    site = make_site(database, LEAGUE_URL=url, REDIS_URL=redis_server.url, LEAGUE_SWEEP_SECONDS="0.3")
    site.env["LEAGUE_UPSTREAM"] = f"127.0.0.1:{site.port}"
    start_behind_caddy(site, COMMANDS[way])
    site.add_organiser()

    def sign_in(address, password, claimed="127.0.0.9"):
        with visitor(site, address) as session:
            data = {"username": "organiser", "password": password}
            headers = {"X-Forwarded-For": claimed, "Origin": url}
            return submit(session, f"{url}/admin/login/", data, headers, allow_redirects=False)

    for number in range(5):
        sign_in("127.0.0.2", "wrong", claimed=f"127.0.1.{number}")
    assert sign_in("127.0.0.2", PASSWORD).status_code == 429
    response = sign_in("127.0.0.3", PASSWORD)
    assert {cookie.name: cookie.secure for cookie in response.cookies} == {
        "csrftoken": True,
        "sessionid": True,
    }
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert site.get("/admin/", allow_redirects=False).headers["Location"].startswith("https://")

    site.python(FILL)
    site.wait_until_rated()
    wait_until(lambda: site.health()["backups"] == "ok", "beat to have a backup taken")
