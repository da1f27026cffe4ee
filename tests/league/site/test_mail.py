import base64
import socketserver
import threading

import pytest

from league.site.environment import mail

REPLIES = {
    "EHLO": "250-here\r\n250 AUTH PLAIN",
    "AUTH": "235 welcome",
    "DATA": "354 go on",
    "QUIT": "221 bye",
}


@pytest.fixture
def mail_server():
    """Just enough SMTP to take a message. `heard` holds every line that it was sent."""

    class Conversation(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 here\r\n")
            in_message = False
            for line in self.rfile:
                server.heard.append(said := line.decode().rstrip())
                if not in_message or said == ".":
                    in_message = said.upper() == "DATA"
                    self.wfile.write(f"{REPLIES.get(said[:4].upper(), '250 ok')}\r\n".encode())

    with socketserver.TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_mail_goes_to_the_server_in_the_setting(make_site, mail_server):
    url = f"smtp://club:p%40ss@127.0.0.1:{mail_server.server_address[1]}"
    site = make_site("sqlite", EMAIL_URL=url, LEAGUE_EMAIL_FROM="league@example.org")

    site.run("sendtestemail", "organiser@example.org")

    signing_in = f"AUTH PLAIN {base64.b64encode(b'\0club\0p@ss').decode()}"
    assert {signing_in, "From: league@example.org", "To: organiser@example.org"} <= set(mail_server.heard)


@pytest.mark.parametrize(("scheme", "option"), [("smtp+tls", "use_tls"), ("smtp+ssl", "use_ssl")])
def test_mail_is_encrypted_as_its_address_asks(scheme, option):
    options = mail(f"{scheme}://mail.example.org")

    assert [name for name in ("use_tls", "use_ssl") if options[name]] == [option]
