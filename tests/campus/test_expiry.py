import threading
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from assistant.models import Conversation, Exchange, ModelUsage, SignInCode
from campus import expiry, schedule


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_what_has_expired_goes(chat, settings, monkeypatch, capsys):
    monkeypatch.setattr(expiry, "BATCH", 2)
    settings.CONVERSATION_DAYS = 7
    for number in range(5):
        chat(user=f"old-{number}").say("你好", days_ago(7.1))
    chat(user="live").say("你好", days_ago(6.9))
    for name, moment in (("old", days_ago(1)), ("live", days_ago(-0.01))):
        SignInCode.objects.create(digest=name, expires_at=moment, signed_in_until=moment)
        Session.objects.create(session_key=name, expire_date=moment)
        ModelUsage.objects.create(user=name, day=timezone.localdate(moment))

    call_command("purge_expired")

    assert "conversations: 5 deleted" in capsys.readouterr().out
    assert Conversation.objects.get().user == Exchange.objects.get().user == "live"
    assert [model.objects.get().pk for model in (SignInCode, Session, ModelUsage)] == ["live"] * 3


def test_a_server_purges_by_itself_and_outlives_an_outage(transactional_db, chat, settings, monkeypatch):
    chat().say("你好", days_ago(31))
    purge, rounds, is_over = expiry.purge_expired, [], threading.Event()

    def fail_then_purge_then_stop():
        rounds.append(threading.current_thread())
        if len(rounds) == 1:
            raise OperationalError("database is locked")
        if len(rounds) == 3:
            is_over.set()
        return purge()

    monkeypatch.setattr(schedule, "purge_expired", fail_then_purge_then_stop)
    settings.PURGE_INTERVAL_SECONDS = 0.01
    running = schedule.Schedule(job for job in schedule.scheduled_jobs() if job.name == "purge-expired")

    running.start()
    try:
        assert is_over.wait(60)
    finally:
        running.stop(60)

    assert not rounds[0].is_alive()
    assert len(set(rounds)) == 1 and not Conversation.objects.exists()
