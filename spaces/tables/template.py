"""The empty workbook that staff fill in."""

from spaces.tables.files.workbook_writing import Cell, write_workbook
from spaces.tables.schema import TABLES

NOTES_TAB = "填写说明"


def template_workbook() -> bytes:
    sheets: dict[str, list[list[Cell]]] = {}
    notes: list[list[Cell]] = [["工作表", "列名", "是否必须有这一列", "怎么填"]]
    choices = {}
    for table in TABLES.values():
        columns = [column for column in table.columns if column.help]
        if columns:
            sheets[table.title] = [[column.title for column in columns]]
        for index, column in enumerate(columns):
            notes.append(
                [f"{table.title}表", f"“{column.title}”", "必须" if column.required else "", column.help]
            )
            if column.choices:
                choices[table.title, index] = list(column.choices.values())
    return write_workbook({**sheets, NOTES_TAB: notes}, choices)
