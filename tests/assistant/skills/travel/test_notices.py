import threading
from datetime import timedelta
from importlib import import_module
from smtplib import SMTPRecipientsRefused
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone

from assistant.rehearsal import rolled_back
from assistant.skills.travel import tasks
from assistant.skills.travel.models import Approval
from assistant.skills.travel.records import notices, orders
from assistant.skills.travel.records.staff_groups import APPROVER
from tests.assistant.skills.travel.conftest import teacher, trip

pytestmark = pytest.mark.django_db(transaction=True)


def wait_for_notices():
    for thread in threading.enumerate():
        if thread.name == "travel-notice":
            thread.join()


@pytest.fixture
def dean(make_profile):
    make_profile(approver="dean")
    make_profile("dean", approver="", email="dean@example.edu")


def test_the_approver_gets_one_email(dean, make_order, mailoutbox):
    order = make_order()
    wait_for_notices()
    tasks.notify_approver(order.approval.pk)
    (mail,) = mailoutbox
    assert mail.to == ["dean@example.edu"]
    assert f"/admin/travel/approval/{order.approval.pk}/change/" in mail.body


def test_the_email_names_a_confirmed_conflict(dean, mailoutbox):
    orders.submit(teacher(), trip(), "严重冲突：与差旅单 CL000001 时间重叠")
    wait_for_notices()
    assert "与差旅单 CL000001 时间重叠（申请人已确认）" in mailoutbox[0].body


def test_without_a_profile_every_other_approver_is_told(staff, make_order, mailoutbox):
    for name, group in (("tester", APPROVER.name), ("head", APPROVER.name), ("clerk", "服务台维护员")):
        staff(group, name=name)
        User.objects.filter(username=name).update(email=f"{name}@example.edu")
    make_order()
    wait_for_notices()
    assert [mail.to for mail in mailoutbox] == [["head@example.edu"]]


def test_a_rehearsal_tells_nobody(dean, make_order, mailoutbox):
    with rolled_back():
        make_order()
    wait_for_notices()
    assert not mailoutbox


def test_a_failed_notice_loses_no_order(dean, make_order, monkeypatch, caplog):
    def refuse(*mail):
        raise ConnectionRefusedError

    monkeypatch.setattr(notices, "send_mail", refuse)
    make_order()
    wait_for_notices()
    assert Approval.objects.values_list("status", "notified_at").get() == ("PENDING", None)
    assert "was not notified" in caplog.text


@pytest.mark.parametrize(("status", "said"), [("APPROVED", "已通过"), ("REJECTED", "审批意见：经费不足")])
def test_the_applicant_is_told_the_decision(status, said, make_profile, make_order, mailoutbox):
    make_profile(email="tester@example.edu")
    make_order(status=status)
    wait_for_notices()
    (mail,) = mailoutbox
    assert mail.to == ["tester@example.edu"]
    assert said in mail.body


def test_a_late_notice_does_not_call_a_cancelled_order_approved(make_profile, make_order, mailoutbox):
    order = make_order(status="APPROVED")
    orders.cancel(teacher(), order.pk, order.version)
    make_profile(email="tester@example.edu")
    tasks.notify_applicant(order.approval.pk)
    assert not mailoutbox


@pytest.fixture
def dropped(monkeypatch):
    """As when the worker is killed, or Redis restarts with the task in it."""
    monkeypatch.setattr(notices, "_start", lambda task, approval_id: None)


@pytest.mark.parametrize(
    ("status", "told"), [("SUBMITTED", ["dean"]), ("APPROVED", ["tester"]), ("CANCELLED", [])]
)
def test_dropped_mail_is_sent_once(dropped, make_profile, make_order, mailoutbox, status, told):
    for user in ("tester", "dean"):
        make_profile(user, approver="dean" if user == "tester" else "", email=f"{user}@example.edu")
    approval = make_order(status=status).approvals.get()

    notices.send_overdue()
    assert [mail.to for mail in mailoutbox] == [[f"{user}@example.edu"] for user in told]

    notices.send_overdue()
    tasks.notify_approver(approval.pk)
    tasks.notify_applicant(approval.pk)
    assert len(mailoutbox) == len(told)


def test_mail_that_is_being_sent_is_not_sent_again(dean, make_order, monkeypatch):
    sent, is_sending, may_finish = [], threading.Event(), threading.Event()

    def send_slowly(*mail):
        sent.append(mail)
        is_sending.set()
        may_finish.wait(30)

    def finish_once_it_looks_overdue(approval_id, send=notices.send):
        may_finish.set()
        send(approval_id)

    monkeypatch.setattr(notices, "send_mail", send_slowly)
    make_order()
    assert is_sending.wait(30)
    monkeypatch.setattr(notices, "send", finish_once_it_looks_overdue)
    notices.send_overdue()
    wait_for_notices()
    assert len(sent) == 1


def test_a_refused_mail_holds_up_no_other_and_is_tried_later(dropped, dean, make_order, monkeypatch):
    yesterday = timezone.now() - timedelta(days=1)
    refused, taken = make_order(now=yesterday), make_order("南京", "2030-04-01", "2030-04-02", now=yesterday)
    send_mail = Mock(side_effect=[SMTPRecipientsRefused({}), 1, 1])
    monkeypatch.setattr(notices, "send_mail", send_mail)

    notices.send_overdue()
    notices.send_overdue()
    assert send_mail.call_count == 2
    assert Approval.objects.exclude(notified_at=None).get() == taken.approval

    later = timezone.now() + notices.LONGEST_PAUSE
    monkeypatch.setattr(timezone, "now", lambda: later)
    notices.send_overdue()
    assert Approval.objects.get(order=refused).notified_at == later


def test_an_upgrade_does_not_mail_past_decisions_again(dropped, make_profile, make_order, mailoutbox):
    make_profile(email="tester@example.edu")
    make_order(status="APPROVED")
    migration = import_module("assistant.skills.travel.migrations.0002_approval_mail")
    migration.take_past_decisions_as_announced(apps, None)
    notices.send_overdue()
    assert not mailoutbox
