"""Formats a date for a reply."""

from datetime import date

WEEKDAYS = "一二三四五六日"


def spelled(day: date, today: date) -> str:
    year = "" if day.year == today.year else f"{day.year} 年 "
    return f"{year}{day.month} 月 {day.day} 日（周{WEEKDAYS[day.weekday()]}）"
