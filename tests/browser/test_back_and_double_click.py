import pytest
from playwright.sync_api import expect

from navigation.models import Closure
from spaces.models import Desk, Space
from tests.browser.test_clerks_day import follow, press
from tests.navigation.editor.conftest import path
from tests.spaces.admin.pages import send, space, url


@pytest.fixture
def clerk(page, example_campus, staff, settings):
    cookie = staff().cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": settings.PUBLIC_URL}])
    return page


def save(page):
    press(page, "保存")
    expect(page.locator(".messagelist .success")).to_be_visible()


def test_back_loses_neither_a_colleagues_alias_nor_what_was_typed(clerk, staff, look):
    address, aliases = url(space("A 楼 302")), clerk.locator("#id_aliases")
    clerk.goto(address)
    aliases.fill("甲")
    save(clerk)
    clerk.go_back()
    aliases.fill("甲甲")  # one's own save is no colleague's
    save(clerk)
    send(staff(name="小李"), address, aliases="甲甲\n乙")

    clerk.go_back()
    expect(aliases).to_have_value("甲甲")
    press(clerk, "保存")

    expect(clerk.locator(".errorlist")).to_contain_text("小李")
    look("back-refused")
    assert space("A 楼 302").aliases == ["甲甲", "乙"]
    clerk.get_by_label("我已核对").check()
    save(clerk)
    assert space("A 楼 302").aliases == ["甲甲"]


def test_text_that_was_never_saved_does_not_pass_for_new_after_back(clerk, staff):
    desk = Desk.objects.first()
    clerk.goto(url(desk))
    clerk.locator("#id_phone").fill("5550-0001")
    follow(clerk, "总览")
    expect(clerk.locator("#findings")).to_be_visible()
    send(staff(name="小李"), url(desk), phone="5550-0002")

    clerk.go_back()
    expect(clerk.locator("#id_phone")).to_have_value("5550-0001")
    press(clerk, "保存")

    expect(clerk.locator(".errorlist")).to_contain_text("小李")
    assert Desk.objects.get(pk=desk.pk).phone == "5550-0002"


def test_back_to_a_list_shows_the_colleagues_phone(clerk, staff, look):
    desk, phone = Desk.objects.order_by("name", "pk").first(), clerk.locator("#id_form-0-phone")
    clerk.goto(url(Desk, "changelist"))
    phone.fill("5550-0001")
    with clerk.expect_navigation():
        save(clerk)
    follow(clerk, "总览")
    expect(clerk.locator("#findings")).to_be_visible()
    send(staff(), url(desk), phone="5550-0002")

    clerk.go_back()
    expect(phone).to_have_value("5550-0002")
    phone.fill("abc")
    press(clerk, "保存")
    expect(clerk.locator(".question")).to_contain_text("abc")
    look("phone-questioned")
    assert Desk.objects.get(pk=desk.pk).phone == "5550-0002"


# A quick double click may reach the server only once. These two requests both do, at the same time.
SEND_TWICE = """(form) => Promise.all([1, 2].map(async () => {
    const body = new URLSearchParams(new FormData(form));
    return (await fetch(location.href, { method: "POST", body })).url;
}))"""


@pytest.mark.parametrize("racing", [False, True])
@pytest.mark.on_postgresql
def test_a_double_click_stores_one_room_and_one_closure(clerk, look, racing):
    def twice(button, form):
        if racing:
            first, second = clerk.locator(form).evaluate(SEND_TWICE)
            assert first == second != clerk.url
        else:
            clerk.get_by_role("button", name=button, exact=True).dblclick(delay=20)
            expect(clerk.locator(".messagelist .success")).to_have_count(1)

    clerk.goto(f"{url(Space, 'add')}?parent={space('A 楼 3F').pk}")
    clerk.locator("#id_name").fill("茶歇区")
    twice("保存", "#space_form")
    assert Space.objects.filter(name="茶歇区").count() == 1

    door = path("a-3F-c1", "a-302")
    clerk.goto(f"{url(type(door), 'changelist')}?q=302")
    clerk.locator(f".action-select[value='{door.pk}']").check()
    look("paths")
    clerk.locator("select[name=action]").select_option("close")
    press(clerk, "执行")
    clerk.get_by_label("原因").fill("漏水")
    twice("确认封闭", "form.step")
    look("closures")
    assert Closure.objects.filter(reason="漏水").count() == 1
