import tempfile
from pathlib import Path

import pytest

from campus.serving import __main__ as server


@pytest.mark.parametrize("has_shared_memory", [True, False])
def test_counts_stay_off_the_disk_where_they_can(tmp_path, monkeypatch, has_shared_memory):
    monkeypatch.setattr(server, "SHARED_MEMORY", str(tmp_path if has_shared_memory else tmp_path / "none"))
    with server.metrics_folder() as folder:
        assert Path(folder).parent == (tmp_path if has_shared_memory else Path(tempfile.gettempdir()))
    assert not Path(folder).exists()
