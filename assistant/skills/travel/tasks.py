from celery import shared_task

from assistant.skills.travel.records import notices


@shared_task(name=notices.TASK, autoretry_for=(OSError,), retry_backoff=60, max_retries=5)
def notify_approver(approval_id: str) -> None:
    notices.send(approval_id)


@shared_task(name=notices.DECISION_TASK, autoretry_for=(OSError,), retry_backoff=60, max_retries=5)
def notify_applicant(approval_id: str) -> None:
    notices.send_decision(approval_id)
