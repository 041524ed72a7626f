"""The floor editor. Each write joins the open edit and gives its summary. See docs/staff/floor-editor.md."""
