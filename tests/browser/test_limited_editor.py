from playwright.sync_api import expect

from spaces.access.staff import EDITOR
from spaces.models import Space
from tests.browser.test_clerks_day import follow, press
from tests.spaces.access import neighbours

HEAD = "楼栋,楼层,房间号,开放范围,地图POI\n"


def test_an_editor_imports_their_own_building_and_learns_nothing_of_another(
    example_campus, load_tables, staff, page, look, chat, settings, tmp_path
):
    settings.ZHILU_HOME = tmp_path
    neighbours.build(load_tables)
    staff(EDITOR, ["A 楼"], name="clerk")
    page.goto("/admin/")
    page.get_by_label("用户名").fill("clerk")
    page.get_by_label("密码").fill("staff")
    press(page, "登录")

    def shows(words, picture):
        expect(page.get_by_text(words).first).to_be_visible()
        look(picture)
        assert not neighbours.leaked(page.content())

    def preview(rows, prune=False):
        follow(page, "导入与导出")
        file = {"name": "房间.csv", "mimeType": "text/csv", "buffer": (HEAD + rows).encode()}
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_label("删除文件里没有的数据").set_checked(prune)
        press(page, "上传并预览")

    shows("游泳馆", "limited-dashboard")
    preview("B栋,2F,201,,\nA 楼,3F,399,不开放,b-1F-c0", prune=True)
    shows("它不是你负责的楼栋", "limited-import-refused")
    expect(page.get_by_text("不在你负责的楼栋里，不能绑定")).to_be_visible()

    preview("A 楼,3F,399,不开放,")
    shows("这只是预览", "limited-import-preview")
    press(page, "确认导入")
    shows("已导入，立即生效", "limited-import-done")
    follow(page, "修改记录")
    shows("也涉及你负责的楼栋之外的数据", "limited-history")

    assert Space.objects.get(room_number="399").audience_id == "private"
    assert chat("student").say("从大堂去 B 楼 208")["outcome"] == "route"
