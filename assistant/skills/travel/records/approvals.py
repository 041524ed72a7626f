"""Deciding on other people's orders."""

from datetime import datetime

from django.db.models import Q, QuerySet

from assistant.skills.travel.models import Approval
from assistant.skills.travel.models.order import MAX_COMMENT_LENGTH
from assistant.skills.travel.records import notices
from assistant.skills.travel.records.officials import DECIDE, REASSIGN, Official
from assistant.skills.travel.records.queries import standard_id
from assistant.skills.travel.records.refusals import Invalid, NotAllowed, NotFound, WrongState
from assistant.skills.travel.records.statuses import Action, ApprovalStatus
from assistant.skills.travel.records.transitions import locked_order, move, note

_OUTCOMES = {Action.APPROVE: ApprovalStatus.APPROVED, Action.REJECT: ApprovalStatus.REJECTED}


def approvals_for(official: Official) -> QuerySet[Approval]:
    """Those that they may decide or have decided. Whoever may both reassign and decide can stand in."""
    approvals = Approval.objects.exclude(order__user=official.user).select_related("order")
    if official.may(DECIDE) and official.may(REASSIGN):
        return approvals
    theirs = Q(approver=official.user) | Q(decided_by=official.user)
    if official.may(DECIDE):
        theirs |= Q(approver="", status=ApprovalStatus.PENDING)
    return approvals.filter(theirs)


def approve(official: Official, approval_id: str, now: datetime, comment: str = "") -> Approval:
    return _decide(official, approval_id, now, comment.strip(), Action.APPROVE)


def reject(official: Official, approval_id: str, now: datetime, comment: str) -> Approval:
    if not comment.strip():
        raise Invalid("comment", "驳回时请写明原因。")
    return _decide(official, approval_id, now, comment.strip(), Action.REJECT)


def reassign(official: Official, approval_id: str, now: datetime, approver: str) -> Approval:
    """An empty `approver` leaves it to anyone who may approve."""
    if not official.may(REASSIGN):
        raise NotAllowed("你没有改派审批人的权限。")
    approval = _found(Approval.objects.all(), approval_id)
    with locked_order(approval.order_id) as order:
        approval.refresh_from_db()
        if order.user == official.user:
            raise NotAllowed("不能为自己的差旅单改派审批人。")
        if order.user == approver:
            raise Invalid("approver", "审批人不能是申请人本人。")
        if approver == official.user and not official.may(DECIDE):
            raise Invalid("approver", "你没有审批权限，不能改派给自己。")
        _check_pending(approval)
        if approver != approval.approver:
            detail = f"{approval.approver or '未指定'} → {approver or '未指定'}"
            note(order, Action.REASSIGN, official.user, now, detail)
            approval.approver, approval.notified_at, approval.resend_after = approver, None, None
            approval.save()
            notices.notify_after_commit(approval)
        return approval


def _decide(official: Official, approval_id: str, now: datetime, comment: str, action: Action) -> Approval:
    if len(comment) > MAX_COMMENT_LENGTH:
        raise Invalid("comment", f"审批意见最多 {MAX_COMMENT_LENGTH} 个字。")
    with locked_order(_found(Approval.objects.all(), approval_id).order_id) as order:
        if order.user == official.user:
            raise NotAllowed("不能审批自己的差旅单。")
        approval = _found(approvals_for(official), approval_id)
        if (approval.status, approval.decided_by) == (_OUTCOMES[action], official.user):
            return approval  # a repeated request
        _check_pending(approval)
        approval.status, approval.comment = _OUTCOMES[action], comment
        approval.decided_by, approval.decided_at, approval.resend_after = official.user, now, None
        approval.save()
        move(order, action, official.user, now, comment)
        approval.order = order
        notices.announce_after_commit(approval)
        return approval


def _found(approvals: QuerySet[Approval], approval_id: str) -> Approval:
    if approval := approvals.filter(pk=standard_id(approval_id)).first():
        return approval
    raise NotFound("没有找到这张审批单，或它已不需要你处理。")


def _check_pending(approval: Approval) -> None:
    if approval.status != ApprovalStatus.PENDING:
        raise WrongState(approval.order, f"审批单 {approval} {approval.get_status_display()}，不能再处理。")
