"""Checks on every admin form: lost updates, double submits and likely mistakes."""
