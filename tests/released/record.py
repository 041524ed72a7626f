"""Records a release for the tests in this folder.

    git worktree add ../release COMMIT
    python -m tests.released.record ../release tests/released/COMMIT

The folder must hold `names.txt`, the release's public Python names, as `module: names` on each line.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.installations import ROOT, shell

HERE = Path(__file__).parent
# So that nothing in the recording expires. The map link lasts until 2070.
SETTINGS = "CONVERSATION_DAYS=36500\nMAP_LINK_HOURS=380000\nSECRET_KEY=only-for-the-recorded-release\n"
SETTINGS += "ALLOWED_HOSTS=testserver\n"


def public_names(folder):
    lines = (line.partition(":") for line in (folder / "names.txt").read_text().splitlines())
    return [f"{module}:{name}" for module, _, names in lines for name in names.split()]


def record(checkout, folder):
    def run(home, script, last_line=""):
        return json.loads(shell(home, "", (HERE / script).read_text() + last_line, checkout))

    def write(file, value):
        file.write_text(json.dumps(value, ensure_ascii=False, indent=0) + "\n")

    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        (home / ".env").write_text(SETTINGS)
        shutil.copy(ROOT / "tests/cases/named-places.osm", home / "map.osm")
        write(home / "keys.json", run(home, "fill.py"))
        with closing(sqlite3.connect(home / "zhilu.sqlite3")) as database:
            database.execute("VACUUM")
        shutil.make_archive(str(folder / "installation"), "xztar", home)
        write(folder / "answers.json", run(home, "use.py"))
        parts = f"python=python_names({public_names(folder)}), offered=offered(), required=required_inputs()"
        write(
            folder / "surface.json", run(home, "surface.py", f"import json; print(json.dumps(dict({parts})))")
        )


if __name__ == "__main__":
    record(*(Path(argument).resolve() for argument in sys.argv[1:]))
