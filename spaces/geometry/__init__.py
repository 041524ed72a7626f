"""Positions and outlines as they are written. `navigation.geometry` does the converting."""
