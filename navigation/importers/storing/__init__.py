"""Fits a map in with what is stored, writes its rows, and tells staff what was done."""
