"""Stands in for Django's `flush`, which slowly makes all permissions anew after a test that commits."""

from django.core.management.base import BaseCommand

from tests.reuse.stored_rows import back_to_migrated


class Command(BaseCommand):
    stealth_options = ("interactive", "database", "reset_sequences", "allow_cascade", "inhibit_post_migrate")

    def handle(self, *args, **options):
        back_to_migrated()
