"""The admin pages that import files and export workbooks."""
