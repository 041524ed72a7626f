"""The child process of `reading`. It works in a folder of its own, and reports in lines of JSON."""

import gc
import json
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

from navigation.importers.cad.files import refusals


def main(seconds: int, memory_bytes: int) -> None:
    reports = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def report(**values: object) -> None:
        print(json.dumps(values), file=reports, flush=True)

    # Millions of small objects are made and all of them are kept, so collecting would only cost time.
    gc.disable()
    logging.getLogger("ezdxf").setLevel(logging.ERROR)
    from navigation.importers.basics import UnreadableMapError
    from navigation.importers.cad.files.parsing import floors_in
    from navigation.importers.cad.storage import dump_floors

    _limit(seconds, memory_bytes)
    try:
        if Path("page").exists():
            from navigation.importers.cad.files.pdf.pages import picture_of

            picture = picture_of(Path("drawing"), int(Path("page").read_text()))
            picture.save("picture", "jpeg", quality=92, subsampling=0)
            return
        name = json.loads(Path("name").read_text())
        floors = floors_in(Path("drawing"), name, lambda *step: report(progress=step))
        Path("floors").write_bytes(dump_floors(floors))
    except UnreadableMapError as error:
        report(refusal=str(error))
    except MemoryError:
        report(refusal=refusals.OUT_OF_MEMORY)


def _limit(seconds: int, memory_bytes: int) -> None:
    """The limit on CPU time ends a child whose parent has been killed."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds + 1, resource.RLIMIT_AS: memory_bytes}
        for kind, most in limits.items():
            # A lower limit may be in force already.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
    # Freeing every object, one by one, would take a tenth as long as the reading did.
    os._exit(0)
