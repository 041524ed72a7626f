"""Slips of the pen and of dictation: what a name that matches nothing may have been meant as."""
