import re
import time
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.core import signing
from django.utils import timezone

from spaces import links
from spaces.access.tokens import revoke_tokens
from spaces.models import Token


def query_of(url):
    return {name: values[0] for name, values in parse_qs(urlsplit(url).query).items()}


def test_a_link_carries_its_ends_and_a_signature_for_the_role(context):
    query = query_of(links.map_url(context("student"), from_poi="a&b (1)", to_poi="c", accessible=True))
    assert links.signed_role(query.pop("sig")) == "student"
    assert query == {"from": "a&b (1)", "to": "c", "accessible": "1"}


def test_a_signature_cannot_be_moved_to_another_role():
    assert links.signed_role(links.signature("student").replace("student", "teacher")) is None
    assert links.signed_role("") is None


def test_a_link_expires_and_is_renewed_when_read_again(context, monkeypatch):
    reply = f"[在地图中打开]({links.map_url(context(), to_poi='a-302')})"
    later = time.time() + 26 * 3600
    monkeypatch.setattr(time, "time", lambda: later)

    assert links.signed_role(query_of(reply[9:-1])["sig"]) is None
    assert links.signed_role(query_of(links.sign_afresh(reply, "teacher")[9:-1])["sig"]) == "teacher"


def test_a_link_signature_is_no_bearer_token(client, db):
    response = client.get("/api/v1/me", headers={"Authorization": f"Bearer {links.signature('teacher')}"})
    assert response.status_code == 401


def test_the_mini_programs_own_page_can_take_over(context, settings):
    settings.MAP_PAGE_URL = "https://example.com/m?f={from}&t={to}&a={accessible}&l={locate}&{other}"
    url = links.map_url(context(), to_poi="a 302", locate=True)
    assert url == "https://example.com/m?f=&t=a%20302&a=0&l=1&{other}"


def link_of(client):
    return client.get("/api/v1/spaces/resolve", {"query": "A 楼 302"}).json()["floor_map_url"]


def test_revoking_a_token_ends_its_links_and_no_others(example_campus, api, client):
    ended, kept = link_of(api(user="leaver")), link_of(api(user="stayer"))
    assert client.get(ended).status_code == 200

    revoke_tokens(Token.objects.filter(user="leaver"))

    assert (client.get(ended).status_code, client.get(kept).status_code) == (403, 200)
    assert links.signed_role(query_of(ended)["sig"]) is None


def test_a_link_stays_ended_once_its_revoked_token_has_expired(example_campus, api, client):
    link = link_of(api())
    Token.objects.update(expires_at=timezone.now() - timedelta(hours=1))
    revoke_tokens(Token.objects.all())
    assert client.get(link).status_code == 403


def test_the_map_page_hands_out_no_other_signature_than_it_was_given(example_campus, api, client):
    given = query_of(link_of(api()))["sig"]
    page = client.get("/map", {"sig": given, "q": "没有这个地方"}).text
    assert "021-5550-0110" in page
    assert set(re.findall(r"sig=([\w.-]+)", page)) == {given}


def test_a_link_of_the_released_form_and_a_printed_code_outlast_a_revocation(
    example_campus, api, client, settings
):
    settings.MAP_OPEN_TO_VISITORS = True
    hour = int(time.time() / 3600) + 2
    released = signing.Signer(salt="zhilu.map-link", sep=".").sign(f"teacher.{hour}")
    api()
    revoke_tokens(Token.objects.all())

    assert client.get("/map", {"sig": released, "to": "a-lounge"}).status_code == 200
    assert client.get(links.sign_url("a-302"), follow=True).status_code == 200
