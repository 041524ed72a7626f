"""Emails the approver of a request and the applicant of the decision, once each is safely stored.

The approval's row says whether a mail is still owed, so `send_overdue` makes good whatever a thread, a worker
or the broker drops.
"""

import logging
import threading
import time
from datetime import timedelta
from functools import partial

from celery import current_app
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db import connections, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from kombu import Producer
from kombu.exceptions import OperationalError

from assistant.skills.travel.models import Approval, Profile
from assistant.skills.travel.records.officials import DECIDE
from assistant.skills.travel.records.queries import name_of
from assistant.skills.travel.records.statuses import ApprovalStatus
from spaces.runtime.process_locks import ProcessLock
from spaces.uploads.starting import BROKER_TIMEOUT_SECONDS

logger = logging.getLogger(__name__)

TASK = "assistant.skills.travel.tasks.notify_approver"
DECISION_TASK = "assistant.skills.travel.tasks.notify_applicant"
THREAD = "travel-notice"
LONGEST_PAUSE = timedelta(hours=1)

_REQUEST_IS_OWED = Q(status=ApprovalStatus.PENDING, notified_at=None)
_DECISION_IS_OWED = Q(status__in=[ApprovalStatus.APPROVED, ApprovalStatus.REJECTED], announced_at=None)
_sending = ProcessLock("travel-mail")


def notify_after_commit(approval: Approval) -> None:
    # Looked up now, so that no thread starts for an approver who has no address.
    if addresses_for(approval):
        transaction.on_commit(partial(_start, TASK, approval.pk), robust=True)


def announce_after_commit(approval: Approval) -> None:
    if _addresses_of({approval.order.user}):
        transaction.on_commit(partial(_start, DECISION_TASK, approval.pk), robust=True)


def addresses_for(approval: Approval) -> list[str]:
    if approval.approver:
        users = {approval.approver}
    else:
        deciders = User.objects.with_perm(DECIDE, backend="django.contrib.auth.backends.ModelBackend")
        users = set(deciders.filter(is_staff=True).values_list("username", flat=True)) - {approval.order.user}
    return _addresses_of(users)


def _addresses_of(users: set[str]) -> list[str]:
    accounts = User.objects.filter(username__in=users, is_active=True).exclude(email="")
    profiles = Profile.objects.filter(user__in=users).exclude(email="")
    addresses = dict(accounts.values_list("username", "email")) | dict(profiles.values_list("user", "email"))
    return sorted(set(addresses.values()))


@_sending.held()
def send(approval_id: str) -> None:
    """Safe to repeat. Raises OSError when the mail server fails."""
    due = Approval.objects.filter(_REQUEST_IS_OWED, pk=approval_id)
    approval = due.select_related("order").first()
    if not approval or not (addresses := addresses_for(approval)):
        return
    order = approval.order
    applicant = Profile.objects.filter(user=order.user).first() or order.user
    lines = [
        f"{applicant} {'修改' if approval.order_version > 1 else '提交'}了差旅单 {order}，等你审批。",
        f"行程：{approval.trip}",
        f"事由：{approval.purpose}",
        *(f"{line}（申请人已确认）" for line in approval.confirmed_conflicts.splitlines()),
        f"去审批：{settings.PUBLIC_URL}{reverse('admin:travel_approval_change', args=[approval.pk])}",
    ]
    send_mail(f"【差旅】{order} 待审批：{approval.trip}", "\n".join(lines), None, addresses)
    due.filter(approver=approval.approver).update(notified_at=timezone.now())


@_sending.held()
def send_decision(approval_id: str) -> None:
    """Like `send`. It says nothing of a decision that the applicant has since overtaken."""
    due = Approval.objects.filter(_DECISION_IS_OWED, pk=approval_id)
    if not (approval := due.select_related("order").first()):
        return
    order = approval.order
    if order.approval == approval and order.status == approval.status:
        _mail_decision(approval)
    due.update(announced_at=timezone.now())


def _mail_decision(approval: Approval) -> None:
    order, result = approval.order, approval.get_status_display()
    lines = [
        f"你的差旅单 {order} {result}，处理人：{name_of(approval.decided_by)}。",
        f"行程：{approval.trip}",
        f"事由：{approval.purpose}",
        *([f"审批意见：{approval.comment}"] if approval.comment else []),
        *(
            ["可以请助手修改这张差旅单，修改后会重新审批。"]
            if approval.status == ApprovalStatus.REJECTED
            else []
        ),
    ]
    send_mail(
        f"【差旅】{order} {result}：{approval.trip}", "\n".join(lines), None, _addresses_of({order.user})
    )


def send_overdue() -> None:
    """A mail that still cannot go waits a quarter of its age, so that a wrong address is tried ever less."""
    now = timezone.now()
    owed = Approval.objects.filter(_REQUEST_IS_OWED | _DECISION_IS_OWED)
    for approval in owed.exclude(resend_after__gt=now).order_by("created_at"):
        try:
            (send if approval.status == ApprovalStatus.PENDING else send_decision)(approval.pk)
        except (OSError, ValueError) as error:  # the second is an address that cannot be written
            logger.warning("The mail about %s is tried again later: %s", approval, type(error).__name__)
        pause = min((now - (approval.decided_at or approval.created_at)) / 4, LONGEST_PAUSE)
        owed.filter(pk=approval.pk, status=approval.status).update(resend_after=now + pause)


def wait_for_mail(seconds: float) -> None:
    """Before this process stops. A mail that is sent and not yet noted would be sent again."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == THREAD and thread.is_alive():
            thread.join(max(deadline - time.monotonic(), 0))


def _start(task: str, approval_id: str) -> None:
    threading.Thread(target=_deliver, args=[task, approval_id], name=THREAD).start()


def _deliver(task: str, approval_id: str) -> None:
    try:
        if not (settings.REDIS_URL and _queue(task, approval_id)):
            (send if task == TASK else send_decision)(approval_id)
    except Exception:
        logger.exception(
            "The %s of %s was not notified", "approver" if task == TASK else "applicant", approval_id
        )
    finally:
        connections.close_all()


def _queue(task: str, approval_id: str) -> bool:
    limits = dict.fromkeys(("socket_connect_timeout", "socket_timeout"), BROKER_TIMEOUT_SECONDS)
    try:
        with current_app.connection_for_write(settings.REDIS_URL, transport_options=limits) as broker:
            broker.ensure_connection(max_retries=0)
            current_app.send_task(
                task, [approval_id], producer=Producer(broker), retry=False, ignore_result=True
            )
    except OperationalError as error:
        logger.warning("The broker did not take a notice, so it is sent from here: %s", error)
        return False
    return True
