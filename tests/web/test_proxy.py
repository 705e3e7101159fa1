"""`--public-url` behind nginx, set up as docs/campaigns.md says."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.campaigns.players import start
from tests.web.conftest import Client, need, until

NAME = "games.example.org"
DOCS = Path(__file__).parents[2] / "docs" / "campaigns.md"


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def proxy(folder, port, upstream):
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout games.key -out games.pem"
    subprocess.run([need("openssl"), *certificate.split()], cwd=folder, check=True, capture_output=True)
    (server,) = re.findall(r"```nginx\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    here = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl": str(folder), "http://127.0.0.1:8765": upstream}
    for documented, local in here.items():
        assert documented in server
        server = server.replace(documented, local)
    paths = "".join(f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {paths} {server} }}"
    )
    with running(need("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"):
        until(lambda: is_listening(port))
        yield


def test_a_game_is_played_through_a_tls_proxy_that_keeps_the_owners_pages_out(zoo, browser, tmp_path):
    need("nginx")
    invitation, port = start(zoo).invitation, free_port()
    public = f"https://{NAME}:{port}"
    serve = sys.executable, "-m", "suchas", "serve", "-p", zoo.folder, "--port", "0", "--no-browser"
    flags = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]
    with (
        running(*serve, "--public-url", public) as server,
        browser.browser_type.launch(executable_path=need("chromium"), args=flags) as outsider,
    ):
        owner = Client(*server.stdout.readline().strip().split("/?token="))
        link = owner("campaigns/1")["link"]
        assert link == f"{public}/play#{invitation}"
        with proxy(tmp_path, port, owner.url):
            page = outsider.new_page(ignore_https_errors=True)
            page.goto(link)
            page.get_by_label("Your name").fill("Ada")
            page.get_by_role("button", name="Join").click()
            code = page.locator(".code").inner_text()
            expect(page.get_by_label("Your own link")).to_have_value(f"{link}/{code}")
            page.get_by_role("button", name="Quiz").click()
            page.get_by_role("button", name="Start").click()
            until(lambda: page.keyboard.press("y") or "1 / " not in page.locator(".hud").inner_text())
            for button in ("Pause", "End the game", "Confirm"):
                page.get_by_role("button", name=button).click()
            expect(page.locator(".result")).to_contain_text("for 1 answer")
            for path in ("/", "/api/history", "/api/campaigns/1"):
                assert page.goto(f"{public}{path}?token={owner.token}").status == 404
        assert [(each["name"], each["answers"]) for each in owner("campaigns/1")["report"]["players"]] == [("Ada", 1)]
    log = (tmp_path / "access.log").read_text()
    assert "POST /api/play/join" in log and invitation not in log and code not in log
