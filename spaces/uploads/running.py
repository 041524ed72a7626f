"""Does a job: previews an upload or imports it, and leaves what the page shows."""

import logging
from collections import defaultdict
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.contrib.auth.models import User

from spaces.access.staff import Actor, actor_for
from spaces.history.describing import describe
from spaces.history.journal import ACTIONS, action_of, batches, title_of
from spaces.models import Change
from spaces.tables.importing import import_files
from spaces.tables.report import Report
from spaces.uploads.jobs import Job
from spaces.uploads.storage import Upload

logger = logging.getLogger(__name__)

# What can do most harm comes first.
_ORDER = ("delete", "change", "add")


def run_job(upload: Upload, number: int) -> None:
    job = upload.job(number)
    if not job.claim():
        return
    with job.alive():
        try:
            result = _run(upload, job)
        except Exception:
            logger.exception("Job %s of upload %s failed", number, upload.key)
            result = {"outcome": "failed"}
        job.finish(result)


def _run(upload: Upload, job: Job) -> dict[str, Any]:
    actor = actor_for(User.objects.get(pk=upload.user_id))
    files, digest, options = upload.files(), job.confirmed_digest, upload.options_of(job)
    run = partial(import_files, files, actor=actor, progress=job.report_progress, workspace=upload.folder)
    if digest is not None:
        report = run(options, expected_changes=digest)
        if report.applied:
            change_set = report.change_set.pk if report.change_set else None
            return {"outcome": "applied", "change_set": change_set, **_summary(report, job)}
    report = run(replace(options, dry_run=True))
    return {
        "outcome": "refused" if report.faults else "previewed",
        "is_renewed": digest is not None,
        "digest": report.digest,
        # A refused import's changes are incomplete, and may be of records that the actor may not see.
        "groups": [] if report.faults else _write_changes(report.changes, job, actor),
        **_summary(report, job),
    }


def _summary(report: Report, job: Job) -> dict[str, Any]:
    remarks = []
    listings: list[tuple[str, str, list[Any]]] = [
        ("faults", "错误", report.faults),
        ("warnings", "提醒", report.warnings),
    ]
    if not report.faults:
        listings += [
            ("readings", "从编号里读出的门牌号和名称", report.readings),
            ("hidden", "不公开的房间", report.hidden),
        ]
    for name, title, found in listings:
        if found:
            job.write_rows(name, map(asdict, found))
            remarks.append({"name": name, "title": title, "count": len(found)})
    return {
        "remarks": remarks,
        "review": report.review and {"name": report.review.name, **report.review.record(job.write_picture)},
        "tables": [{**asdict(tally), "refused": tally.refused} for tally in report.tables.values()],
        "notes": report.notes,
        "public_rooms": report.public_rooms,
        "hidden_rooms": report.hidden_rooms,
        "likely_pairs": [asdict(pair) for pair in report.likely_pairs],
    }


def _write_changes(changes: list[Change], job: Job, actor: Actor) -> list[dict[str, Any]]:
    labels = {(change.model, change.record): change.label for change in changes if change.after}
    grouped: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in changes:
        grouped[action_of(change), change.model].append(change)
    groups, done = [], 0
    for (action, model), members in sorted(grouped.items(), key=lambda item: _ORDER.index(item[0][0])):
        job.report_progress("整理预览", done, len(changes))
        name = f"{action}-{model}"
        job.write_rows(
            name, (asdict(one) for batch in batches(members) for one in describe(batch, labels, actor))
        )
        title = f"将{ACTIONS[action]}的{title_of(model)}"
        groups.append({"name": name, "title": title, "action": action, "count": len(members)})
        done += len(members)
    return groups
