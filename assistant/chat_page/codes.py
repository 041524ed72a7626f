"""One-time codes. A web-view can only be given an address, and a bearer token must not appear in one."""

import hashlib
import secrets
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from assistant.models import SignInCode
from spaces.access.roles import Caller
from spaces.access.tokens import Grant, InvalidToken, grant_of, token_for
from spaces.runtime.short_writes import short_write

CODE_SECONDS = 60
SIGNED_IN_FOR = timedelta(hours=12)


@short_write()
def issue_code(grant: Grant) -> str:
    now = timezone.now()
    SignInCode.objects.filter(expires_at__lte=now).delete()
    code = secrets.token_urlsafe(32)
    SignInCode.objects.create(
        digest=_digest(code),
        expires_at=now + timedelta(seconds=CODE_SECONDS),
        user=grant.caller.user,
        role=grant.caller.role,
        is_service=grant.caller.is_service,
        token_id=grant.token_id,
        signed_in_until=datetime.fromtimestamp(min(grant.expires, (now + SIGNED_IN_FOR).timestamp()), UTC),
    )
    return code


def redeem_code(code: str) -> str:
    """A token for the page, which ends with the one that asked for the code. Raises InvalidToken."""
    live = SignInCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now())
    record = live.first()
    # Several workers may have read the row; only one deletes it.
    if not record or not _use_up(live):
        raise InvalidToken("登录链接已经用过或已过期。")
    caller = Caller(record.user, record.role, record.is_service)
    token = token_for(Grant(caller, record.signed_in_until.timestamp(), record.token_id))
    grant_of(token)  # the first token may have expired or been revoked since
    return token


@short_write()
def _use_up(codes: QuerySet[SignInCode]) -> bool:
    return bool(codes.delete()[0])


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
