"""`manage.py serve` with two workers, as a campus runs it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.faults.callers import Line
from tests.faults.services import free_port
from tests.faults.waiting import PATIENCE_SECONDS, until

WORKERS = 2
POOL_SIZE = 4
RATE_LIMIT = 20


class Deployment:
    def __init__(self, environment, token):
        self.port, self.token = free_port(), token
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(environment["ZHILU_HOME"]) / f"{self.port}.log"
        self._lines = []
        self._environment = {
            **os.environ,
            "DATABASE_POOL_SIZE": str(POOL_SIZE),
            "RATE_LIMIT": f"{RATE_LIMIT}/hour",
            "SERVICE_RATE_FACTOR": "100000",
            "LOG_LEVEL": "info",
            # Tests count the connections that are held, and the calls that the map service gets.
            **dict.fromkeys(("CHECK_INTERVAL_SECONDS", "MAIL_RETRY_SECONDS"), "0"),
            **environment,
        }

    def __enter__(self):
        manage = Path(__file__).parents[2] / "manage.py"
        command = [sys.executable, manage, "serve", "--port", str(self.port), "--workers", str(WORKERS)]
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                command, env=self._environment, cwd=self.log.parent, stderr=log, start_new_session=True
            )
        try:
            until(self._has_started, "the workers have started")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for line in self._lines:
            line.close()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PATIENCE_SECONDS)
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def lines(self, each=1, token=None):
        """That many to every worker. The others are paused while one accepts them."""
        workers = set(map(int, re.findall(r"Started server process \[(\d+)]", self.log.read_text())))
        assert len(workers) == WORKERS, "a worker was restarted"
        lines = []
        for worker in workers:
            self._signal(workers - {worker}, signal.SIGSTOP)
            try:
                for _ in range(each):
                    lines.append(Line(self.url, token or self.token))
                    assert lines[-1].send("/healthz").status == 200
            finally:
                self._signal(workers - {worker}, signal.SIGCONT)
        self._lines += lines
        return lines

    def _signal(self, workers, number):
        for worker in workers:
            os.kill(worker, number)

    def _has_started(self):
        assert self._process.poll() is None, self.log.read_text()
        return self.log.read_text().count("Application startup complete") == WORKERS
