import os
import socket
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from spaces.access.staff import DESK_KEEPER, EDITOR
from spaces.admin.import_export import import_form, import_pages
from spaces.models import ChangeSet, Desk, Space
from spaces.tasks import run_upload_job
from spaces.uploads import jobs, running, starting, storage
from tests.navigation.importers.plans import wing
from tests.spaces.tables.test_limits import TOO_MANY_ROWS, zipped

HEAD = "building,floor,room_number,name\n"
ROOMS = HEAD + "A 楼,3F,301,报告厅\nA 楼,3F,302,\nB 楼,1F,101,配电室\n"
IN_THREAD = starting.run_in_thread


@pytest.fixture(autouse=True)
def jobs_run_at_once(monkeypatch, settings, tmp_path):
    settings.ZHILU_HOME = tmp_path
    monkeypatch.setattr(starting, "run_in_thread", running.run_job)


@pytest.fixture
def held(monkeypatch):
    """The jobs that were handed to a thread, which never runs them."""
    started = []
    monkeypatch.setattr(starting, "run_in_thread", lambda *job: started.append(job))
    return started


def upload(client, content, name="spaces.csv", **options):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return client.post(reverse("admin:spaces_import"), {"sources": [file], **options}, follow=True)


def press(client, page, button):
    return client.post(address(page), {"job": page.context["job"].number, button: "1"}, follow=True)


def address(page):
    return page.request["PATH_INFO"]


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_preview_then_import_then_undo(staff):
    client = staff()
    preview = upload(client, ROOMS)
    assert "2 间对所有人公开，1 间不公开" in preview.text
    assert "上级空间：</span>A 楼 3F" in preview.text
    assert not Space.objects.exists() and not ChangeSet.objects.exists()

    done = press(client, preview, "confirm")
    edit = ChangeSet.objects.get()
    assert edit.user == client.user and Space.objects.filter(type="room").count() == 3
    undo = reverse("admin:spaces_changeset_revert", args=[edit.pk])
    assert undo in done.text
    client.post(undo)
    assert not Space.objects.exists()
    after = client.get(address(done)).text
    assert "这次导入已撤销" in after and "立即生效" not in after and undo not in after
    assert "导入完成（已撤销）" in client.get(reverse("admin:spaces_import")).text


def test_a_map_is_previewed_with_its_report_and_then_imported(staff, chat):
    client = staff()
    preview = upload(client, wing().xml(), "map.osm")
    assert "3 个房间中有 3 个可以互相到达" in preview.text
    assert not Space.objects.exists()
    press(client, preview, "confirm")
    assert chat().say("从 101 到 103 怎么走")["outcome"] == "route"


def test_the_preview_shows_old_and_new_and_what_pruning_takes(staff, load_tables):
    load_tables(spaces=ROOMS)
    text = upload(staff(), HEAD + "A 楼,3F,301,礼堂", prune="on").text
    assert "<del>报告厅</del> → <ins>礼堂</ins>" in text
    assert "会删除 1 条数据" in text and "A 楼 302" in text


def test_long_lists_are_paged(staff, monkeypatch):
    monkeypatch.setattr(import_pages, "PAGE_SIZE", 25)
    client = staff()
    preview = upload(client, HEAD + "\n".join(f"A 楼,1F,{n}," for n in range(101, 131)))
    assert "查看全部 33 条" in preview.text and "A 楼 130" not in preview.text
    assert "A 楼 130" in client.get(address(preview), {"list": "add-spaces.space", "page": 2}).text


def test_all_faults_show_at_once_and_nothing_can_be_confirmed(staff):
    client = staff()
    page = upload(client, "building,room_number,type,audience\nA 楼,1,<i>飞船,\nA 楼,2,,外星人\nA 楼,3,,")
    assert "第 2 行" in page.text and "第 3 行" in page.text and "<i>" not in page.text
    assert 'name="confirm"' not in page.text
    press(client, page, "confirm")
    assert not Space.objects.exists()


def test_data_that_changed_since_the_preview_is_previewed_again(staff, load_tables):
    load_tables(spaces=ROOMS)
    client = staff()
    preview = upload(client, HEAD + "A 楼,3F,301,礼堂")
    load_tables(spaces=HEAD + "A 楼,3F,301,剧场")
    again = press(client, preview, "confirm")
    assert "没有导入" in again.text and "<del>剧场</del>" in again.text
    press(client, preview, "confirm")
    assert Space.objects.get(room_number="301").name == "剧场"
    press(client, again, "confirm")
    assert Space.objects.get(room_number="301").name == "礼堂"


def test_a_double_click_and_a_redelivered_task_import_once(staff, held):
    client = staff()
    upload(client, ROOMS)
    stored, _ = held.pop()
    running.run_job(stored, 1)
    preview = client.get(reverse("admin:spaces_upload", args=[stored.key]))
    press(client, preview, "confirm")
    press(client, preview, "confirm")
    starting.start_job(stored, 2, "a click that passed the page's check at the same moment")
    assert held == [(stored, 2)]
    for _ in range(2):
        run_upload_job(stored.user_id, str(stored.key), 2)
    assert stored.job(2).result["change_set"] == ChangeSet.objects.get().pk


def test_an_editor_is_refused_outside_their_buildings(staff, load_tables):
    load_tables(spaces=ROOMS)
    editor = staff(EDITOR, ["A 楼"])
    page = upload(editor, HEAD + "A 楼,3F,303,\nB 楼,1F,102,")
    assert page.context["step"] == "refused" and "“B 楼”的数据：它不是你负责的楼栋" in page.text
    press(editor, upload(editor, HEAD + "A 楼,3F,303,"), "confirm")
    assert Space.objects.filter(room_number="303").exists()


def test_a_desk_keeper_imports_desks_only(staff):
    keeper = staff(DESK_KEEPER)
    assert upload(keeper, ROOMS).context["step"] == "refused"
    press(keeper, upload(keeper, "name,phone\n总台,5550", "desks.csv"), "confirm")
    assert Desk.objects.get().phone == "5550"


def test_staff_without_rights_neither_import_nor_export(staff):
    client = staff()
    client.user.groups.clear()
    assert upload(client, ROOMS).status_code == client.get(reverse("admin:spaces_export")).status_code == 403


def test_an_upload_is_its_uploaders_alone(staff):
    preview, colleague = upload(staff(), ROOMS), staff()
    page = press(colleague, preview, "confirm")
    assert "找不到这次上传" in page.text and "spaces.csv" not in page.text
    assert not Space.objects.exists()


def test_missing_empty_and_oversized_files_are_named(staff, monkeypatch):
    client = staff()
    assert "请选择要导入的文件" in client.post(reverse("admin:spaces_import")).text
    assert "“spaces.csv”是空文件" in upload(client, "").text
    monkeypatch.setattr(import_form, "MAX_UNPACKED_BYTES", 10)
    assert "超过了 200 MB" in upload(client, ROOMS).text
    assert storage.uploads_of(client.user.pk) == []


def test_an_upload_past_a_limit_is_refused_by_name(staff):
    client = staff()
    for content, name, limit in (
        (TOO_MANY_ROWS, "spaces.csv", "1,000,000 行"),
        (zipped({"spaces.csv": bytes(201 * 2**20)}), "campus.zip", "200 MB"),
    ):
        page = upload(client, content, name)
        assert page.context["step"] == "refused" and limit in page.text
        assert page.context["job"].progress["stage"] == "读取文件"


def test_uploads_go_when_discarded_or_old(staff):
    client = staff()
    press(client, upload(client, ROOMS), "discard")
    upload(client, ROOMS)
    [old] = storage.uploads_of(client.user.pk)
    for path in (old.folder, old.folder / "jobs"):
        age(path, storage.KEPT_HOURS * 3600 + 1)
    upload(client, ROOMS, "new.csv")
    assert [kept.names for kept in storage.uploads_of(client.user.pk)] == [["new.csv"]]


def test_progress_shows_until_the_job_dies(staff, held):
    client = staff()
    page = upload(client, ROOMS)
    job = page.context["job"]
    job.claim()
    job.report_progress("核对空间", 5, 9)
    text = client.get(address(page)).text
    assert "核对空间：5 / 9" in text and 'http-equiv="refresh"' in text
    age(job.folder / "heartbeat", jobs.DEAD_AFTER_SECONDS + 1)
    page = client.get(address(page))
    assert "中断" in page.text and 'http-equiv="refresh"' not in page.text
    press(client, page, "preview")
    assert [number for _, number in held] == [1, 2]


def test_a_job_that_crashes_says_so(staff, monkeypatch):
    monkeypatch.setattr(running, "import_files", lambda *args, **kwargs: 1 / 0)
    assert "处理时出了错" in upload(staff(), ROOMS).text


def test_a_job_that_no_worker_takes_runs_here(staff, settings, monkeypatch):
    settings.REDIS_URL = "memory://"
    client = staff()
    page = upload(client, ROOMS)
    assert page.context["job"].state == jobs.State.WAITING
    monkeypatch.setattr(starting, "WORKER_WAIT_SECONDS", 0)
    client.get(address(page))
    assert client.get(address(page)).context["step"] == "previewed"


def test_a_broker_that_is_down_is_not_waited_for(staff, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}"
        assert upload(staff(), ROOMS).context["step"] == "previewed"


@pytest.mark.django_db(transaction=True)
def test_a_real_thread_finishes_the_preview(staff, monkeypatch):
    monkeypatch.setattr(starting, "run_in_thread", IN_THREAD)
    job = upload(staff(), ROOMS).context["job"]
    deadline = time.monotonic() + 30
    while job.state != jobs.State.DONE and time.monotonic() < deadline:
        time.sleep(0.02)
    assert job.result["outcome"] == "previewed"


def test_an_export_uploaded_again_changes_nothing(staff, example_campus):
    client = staff()
    export = client.get(reverse("admin:spaces_export"))
    assert export["Content-Disposition"].startswith("attachment")
    assert "不需要导入" in upload(client, export.content, "校园数据.xlsx", prune="on").text


def test_a_desk_keeper_exports_desks_only(staff, example_campus):
    export = staff(DESK_KEEPER).get(reverse("admin:spaces_export"))
    tables = upload(staff(), export.content, "校园数据.xlsx").context["result"]["tables"]
    assert [table["title"] for table in tables] == ["服务台"]


def test_the_template_is_a_workbook(staff):
    assert staff().get(reverse("admin:spaces_template")).content.startswith(b"PK")


def test_a_double_click_on_upload_makes_one_preview(staff):
    client, page = staff(), {"csrfmiddlewaretoken": "one page"}
    first, second = upload(client, ROOMS, **page), upload(client, ROOMS, **page)
    assert address(first) == address(second) and len(storage.uploads_of(client.user.pk)) == 1

    others = [upload(client, ROOMS + "C 楼,1F,101,", **page), upload(client, ROOMS, prune="on", **page)]
    press(client, first, "confirm")
    others.append(upload(client, ROOMS, **page))
    assert len({address(one) for one in (first, *others)}) == 4


def test_a_desk_keeper_is_told_that_a_building_does_not_exist(staff, example_campus):
    page = upload(staff(DESK_KEEPER), "楼栋,名称,电话\n新楼,值班台,5550", "desks.csv")
    assert "“新楼”还不存在" in page.text
