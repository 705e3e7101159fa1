import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx2
import pytest

from suchas import SuchasError
from suchas.harvest.queries import Queries
from suchas.harvest.sources import service
from suchas.harvest.sources.brave import Brave
from suchas.harvest.sources.fragments import sentences_of, without_markup
from suchas.harvest.sources.remote import find_service
from suchas.harvest.sources.source import all_snippets

NAMES = ["wikipedia", "opensearch", "brave", "searxng"]


@pytest.mark.parametrize("name", NAMES)
def test_only_snippets_with_the_very_phrase_count(name, server, remote):
    source = remote(name, server.url(name))
    assert sorted(snippet.text for snippet in all_snippets(source, "animals such as lions")) == [
        "The plains feed animals such as lions and zebras.",
        "The zoo keeps animals such as lions and leopards.",
    ]  # and not "animals chase the lions", which the server finds too
    assert source.count("animals such as lions") == 2
    assert source.count("lions such as animals") == 0
    assert not source.failure


@pytest.mark.parametrize(
    ("name", "documents", "found", "requests"),
    [("wikipedia", 620, 620, 2), ("opensearch", 450, 450, 3), ("brave", 260, 200, 10), ("searxng", 25, 25, 4)],
)
def test_pages_are_read_to_the_end_or_the_limit(name, documents, found, requests, server, remote):
    server.texts = {f"Page {n}": f"Barn {n} has birds such as owls." for n in range(documents)}
    source = remote(name, server.url(name))
    assert len(all_snippets(source, "birds such as")) == found
    assert source.count("birds such as") == found
    assert len(server.requests) == requests


@pytest.mark.parametrize("name", NAMES)
def test_a_term_is_never_query_syntax(name, server, remote):
    remote(name, server.url(name)).search('!bang "lions" OR insource:/x/ -cats*')
    query, body, _ = server.requests[0]
    sent = body["query"]["multi_match"]["query"] if body else query.get("q") or query["srsearch"]
    assert sent.strip('"') == "bang lions or insource x cats"


def test_markup_goes_and_text_stays():
    assert without_markup('<span class="searchmatch">Cats</span> &amp; dogs &lt;b&gt;') == "Cats & dogs <b>"


@pytest.mark.parametrize(
    ("fragment", "sentences"),
    [
        ("It hunts animals such as seals and polar", ["It hunts animals such as seals and"]),
        ("Birds such as emus … lions and tigers.", ["Birds such as", "lions and tigers."]),
        ("ar bears, seals and other mammals.", ["seals and other mammals."]),
        ("", []),
    ],
)
def test_no_term_is_taken_from_a_cut(fragment, sentences):
    assert sentences_of(fragment) == sentences


def test_wikipedia_is_told_who_asks(server, remote, monkeypatch):
    monkeypatch.setenv("SUCHAS_CONTACT", "me@example.org")
    remote("wikipedia", server.url("wikipedia")).search("lions")
    query, _, headers = server.requests[0]
    assert headers["User-Agent"].startswith("suchas/") and "bot; me@example.org) httpx2/" in headers["User-Agent"]
    assert query["maxlag"] == "5"


@pytest.mark.parametrize(
    ("name", "environment", "header", "value"),
    [
        ("brave", {"BRAVE_API_KEY": "k1\n"}, "X-Subscription-Token", "k1"),
        ("opensearch", {"OPENSEARCH_USER": "u", "OPENSEARCH_PASSWORD": "p"}, "Authorization", "Basic dTpw"),
        ("opensearch", {"ELASTIC_API_KEY": "k2"}, "Authorization", "ApiKey k2"),
    ],
)
def test_keys_come_from_the_environment(name, environment, header, value, server, remote, monkeypatch):
    for variable, text in environment.items():
        monkeypatch.setenv(variable, text)
    remote(name, server.url(name)).search("lions")
    assert server.requests[0][2][header] == value


def test_a_key_does_not_follow_a_redirect(server, remote):
    server.script[1] = 302, {"Location": server.url("searxng")}, " "
    source = remote("brave", server.url("brave"))
    source.search("lions")
    assert "redirects" in source.failure and len(server.requests) == 1


def test_retry_after_is_obeyed(server, remote):
    server.script[1] = 429, {"Retry-After": "1"}, " "
    server.script[2] = 200, {}, json.dumps({"error": {"code": "maxlag"}})
    source, start = remote("wikipedia", server.url("wikipedia")), time.monotonic()
    assert source.search("animals such as").snippets
    assert time.monotonic() - start >= 1 and len(server.requests) == 3 and source.used == 1


def test_waits_are_read_from_dates_and_from_the_windows_of_brave(server):
    def wait(**headers):
        return Brave(server.url("brave")).wait(httpx2.Headers({k.replace("_", "-"): v for k, v in headers.items()}))

    assert 50 < wait(Retry_After=format_datetime(datetime.now(UTC) + timedelta(minutes=1), usegmt=True)) <= 60
    assert wait(Retry_After="soon") is None
    limits = {"X_RateLimit_Reset": "1, 9000"}
    assert wait(X_RateLimit_Limit="1, 2000", X_RateLimit_Remaining="0, 70", **limits) == 1
    assert wait(X_RateLimit_Limit="1, 2000", X_RateLimit_Remaining="1, 0", **limits) == 9000
    assert wait(X_RateLimit_Limit="50, 0", X_RateLimit_Remaining="49, 0", **limits) is None


PARTIAL = json.dumps({"timed_out": True, "_shards": {"failed": 0}, "hits": {}})
SUSPENDED = json.dumps({"results": [], "unresponsive_engines": [["a", "timeout"], ["b", "CAPTCHA"]]})


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("brave", (401, {}, "bad key a-key-for-the-test"), "BRAVE_API_KEY"),
        ("searxng", (403, {}, "Forbidden"), "search.formats"),
        ("brave", (429, {"Retry-After": "7200"}, " "), "in 120 minutes"),
        ("opensearch", (503, {}, " "), "unavailable"),
        ("opensearch", (404, {}, " "), "HTTP 404"),
        ("opensearch", (200, {}, PARTIAL), "a part of the index"),
        ("searxng", (200, {}, SUSPENDED), "engines do not answer"),
        ("wikipedia", (200, {}, json.dumps({"error": {"code": "readapidenied"}})), "readapidenied"),
        ("wikipedia", (None, {}, None), "did not answer"),
        *((name, (200, {}, body), "JSON") for name in NAMES for body in ["<html>", "[]", '{"results": [1]}']),
    ],
)
def test_a_failure_is_named_and_not_remembered(name, answer, message, server, remote, monkeypatch):
    monkeypatch.setattr(service, "TIMEOUT", 0.2 if answer[0] is None else 30)
    server.script = dict.fromkeys(range(1, 9), answer)
    source = remote(name, server.url(name))
    assert not source.search("animals such as").snippets
    assert message in source.failure and "a-key-for-the-test" not in source.failure
    sent = len(server.requests)
    assert source.spent and not source.search("mammals such as").snippets and len(server.requests) == sent
    server.script = {}
    monkeypatch.setattr(service, "TIMEOUT", 30)
    assert remote(name, server.url(name)).search("animals such as").snippets


def test_the_budget_goes_to_the_most_promising_and_nothing_is_asked_twice(server, remote):
    for budget, asked in [
        (2, ["mammals such as", "tools such as"]),
        (3, ["mammals such as", "tools such as", "lions"]),
    ]:
        queries = Queries(remote("brave", server.url("brave"), budget))
        for phrase, promise in [("lions", 0.2), ("mammals such as", 0.9), ("zebras", 0.1), ("tools such as", 0.5)]:
            queries.offer(phrase, promise)
        assert queries.ask(10) == budget
        assert [query["q"].strip('"') for query, _, _ in server.requests] == asked
        assert any("spades" in snippet.text for snippet in queries.snippets)


@pytest.mark.parametrize(
    ("name", "url", "message"),
    [
        ("opensearch", None, "--source-url"),
        ("searxng", None, "--source-url"),
        ("searxng", "127.0.0.1:8080", "not a web address"),
        ("opensearch", "http://me:hunter2@127.0.0.1/index", "no password"),
        ("brave", "http://127.0.0.1/", "BRAVE_API_KEY"),
        ("google", None, "The sources are"),
    ],
)
def test_a_source_that_cannot_work_is_refused_before_any_query(name, url, message, monkeypatch):
    monkeypatch.delenv("BRAVE_API_KEY", raising=False)
    with pytest.raises(SuchasError, match=message) as raised:
        find_service(name, url, None)
    assert "hunter2" not in str(raised.value)
