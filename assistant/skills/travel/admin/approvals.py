from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from assistant.skills.travel.admin.base import TripAdmin, attempt, name_of, official_of, trip_facts
from assistant.skills.travel.models import Approval, Profile
from assistant.skills.travel.models.order import MAX_COMMENT_LENGTH
from assistant.skills.travel.records import approvals
from assistant.skills.travel.records.officials import DECIDE, REASSIGN
from assistant.skills.travel.records.statuses import ApprovalStatus
from assistant.skills.travel.records.transitions import locked_order
from spaces.admin.guards.lost_updates import mark_of, question_if_differs


class DecisionForm(forms.Form):
    comment = forms.CharField(
        label="审批意见",
        required=False,
        max_length=MAX_COMMENT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="申请人看得到。驳回时必须填写。",
    )


class ReassignForm(forms.Form):
    approver = forms.CharField(
        label="改派给", required=False, max_length=150, help_text="填用户ID；留空则交给任何一位差旅审批人。"
    )

    def clean_approver(self) -> str:
        user = self.cleaned_data["approver"]
        if user and not (User.objects.filter(username=user).exists() or Profile.objects.filter(user=user)):
            raise forms.ValidationError(f"“{user}”既没有后台账号，也没有差旅档案。")
        return user


def _assignment(approval: Approval) -> dict[str, str]:
    return {"审批人": approval.approver}


@admin.register(Approval)
class ApprovalAdmin(TripAdmin):
    list_display = ["approval_id", "applicant", "route", "dates", "purpose", "assigned", "status"]
    list_filter = ["status"]
    search_fields = [
        "approval_id",
        "order__order_id",
        "order__user",
        "applicant_name",
        "destination",
        "approver",
    ]
    search_help_text = "可按单号、申请人、目的地或审批人查找。待审批的排在最前。"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Approval]:
        official = official_of(request)
        found = Approval.objects.all() if official.may(REASSIGN) else approvals.approvals_for(official)
        found = found.annotate(applicant_id=F("order__user"), applicant_name=name_of("order__user"))
        return found.order_by(Case(When(status=ApprovalStatus.PENDING, then=0), default=1), "-created_at")

    @admin.display(description="审批人", ordering="approver")
    def assigned(self, approval: Approval) -> str:
        return approval.decided_by or approval.approver or "未指定"

    def record_view(self, request: HttpRequest, record: Approval) -> HttpResponse:
        official, now = official_of(request), timezone.now()
        button = request.POST.get("button")
        decision = DecisionForm(request.POST if button in ("approve", "reject") else None)
        reassignment = ReassignForm(request.POST if button == "reassign" else None)

        def decide() -> str:
            write = approvals.approve if button == "approve" else approvals.reject
            decided = write(official, record.pk, now, decision.cleaned_data["comment"])
            return f"差旅单 {record.order_id} {decided.get_status_display()}。"

        def reassign() -> str:
            approver = reassignment.cleaned_data["approver"]
            with locked_order(record.order_id):
                stored = Approval.objects.get(pk=record.pk)
                if approver != stored.approver:
                    question_if_differs(request, stored, _assignment(stored))
                approvals.reassign(official, record.pk, now, approver)
                self.log_change(request, record, "改派")
            return f"审批单 {record} 已交给{f' {approver}' if approver else '任何一位差旅审批人'}。"

        if attempt(request, decision, decide) or attempt(request, reassignment, reassign):
            return self.redirect("changelist")
        record = Approval.objects.select_related("order").get(pk=record.pk)
        is_own = record.order.user == official.user
        is_open = record.status == ApprovalStatus.PENDING and not is_own
        approver = User.objects.filter(username=record.approver, is_staff=True).first()
        return self.page(
            request,
            "approval",
            f"审批单 {record}",
            approval=record,
            decision=decision,
            reassignment=reassignment,
            seen=mark_of(request, _assignment(record)),
            is_own=is_own,
            may_decide=is_open and approvals.approvals_for(official).filter(pk=record.pk).exists(),
            may_reassign=is_open and official.may(REASSIGN),
            is_out_of_reach=record.approver and not (approver and approver.has_perm(DECIDE)),
            **trip_facts(record.order, record.trip),
        )
