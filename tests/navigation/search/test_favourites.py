from navigation.models import Favourite
from navigation.search import favourites
from spaces.models import Space
from spaces.restructuring.merging import merge_spaces

LIST = "/api/v1/favourites"


def space(space_id):
    return Space.objects.get(space_id=space_id)


def set_audience(space_id, audience):
    room = space(space_id)
    room.audience_id = audience
    room.save()


def test_each_user_keeps_their_own_and_a_repeat_changes_nothing(api, ids):
    mine, theirs = api(user="me"), api(user="you")
    assert mine.post(LIST, {"space_id": "east-101"}).status_code == 201
    assert [mine.put(f"{LIST}/halal").status_code for _ in range(2)] == [201, 200]
    assert theirs.delete(f"{LIST}/halal").status_code == 204
    assert (ids(mine, "favourites"), ids(theirs, "favourites")) == (["halal", "east-101"], [])
    assert mine.get(LIST, {"crs": "local"}).json()["results"][0]["position"] == [-10, 0]
    assert [mine.delete(f"{LIST}/halal").status_code for _ in range(2)] == [204, 204]
    assert ids(mine, "favourites") == ["east-101"]


def test_a_hidden_place_is_refused_as_an_unknown_one(api):
    hidden, unknown = (api("student").put(f"{LIST}/{key}") for key in ("gym", "nowhere"))
    assert hidden.status_code == 404 and hidden.json() == unknown.json()


def test_a_favourite_is_away_while_hidden_and_gone_when_deleted(api, ids):
    client = api("student")
    client.put(f"{LIST}/east-102")
    set_audience("east-102", "teacher")
    assert ids(client, "favourites") == []
    set_audience("east-102", "public")
    assert ids(client, "favourites") == ["east-102"]
    space("east-102").delete()
    assert ids(client, "favourites") == []


def test_a_merged_place_is_followed_listed_once_and_removed_whole(api, ids):
    client = api()
    for key in ("east-101", "east-102"):
        client.put(f"{LIST}/{key}")
    merge_spaces(space("east-101"), space("east-102"))
    assert ids(client, "favourites") == ["east-101"]
    client.delete(f"{LIST}/east-101")
    assert not Favourite.objects.exists()


def test_the_list_is_bounded_and_what_is_not_shown_makes_room(api, ids, monkeypatch):
    monkeypatch.setattr(favourites, "MAX_FAVOURITES", 2)
    client = api("student")
    answers = [client.put(f"{LIST}/{key}") for key in ("east-101", "east-102", "halal")]
    assert [it.status_code for it in answers] == [201, 201, 409]
    assert "最多收藏 2 个" in answers[-1].json()["error"]["message"]
    set_audience("east-102", "private")
    assert client.put(f"{LIST}/halal").status_code == 201
    assert ids(client, "favourites") == ["halal", "east-101"] and Favourite.objects.count() == 2


def test_a_service_token_has_none_even_under_a_users_name(api, ids):
    api().put(f"{LIST}/halal")
    shared = api(is_service=True)
    assert ids(shared, "favourites") == []
    assert shared.put(f"{LIST}/east").status_code == shared.delete(f"{LIST}/halal").status_code == 403
    assert Favourite.objects.count() == 1
