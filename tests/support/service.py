"""A real `pqhw up` for a test, on loopback, serving the tiny test-only design."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import suppress

import httpx
import psutil
import psycopg

from pqhw_cli.stack.instance import SERVERS
from tests.support.flow import PQHW, TINY_TREE

QUICK = {"set": "saber", "until": "simulate"}


def eventually(probe, seconds=300, pause=0.05):
    """The probe's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


def postgres_program(name):
    return SERVERS.install() / "bin" / name


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


class Command:
    """A long-running pqhw command, with its output in a file."""

    def __init__(self, arguments, env, log, program=PQHW):
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments)],
                env=os.environ | env,
                cwd=log.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def family(self):
        """The command's process and all that descend from it."""
        root = psutil.Process(self.process.pid)
        return [root, *root.children(recursive=True)]

    def find(self, words):
        """The eldest descendant whose command line holds `words`, or None."""
        for process in self.family()[1:]:
            with suppress(psutil.Error):
                if words in " ".join(process.cmdline()):
                    return process
        return None

    def events(self):
        lines = self.log.read_text().splitlines()
        return [json.loads(line) for line in lines if line.startswith("{") and line.endswith("}")]

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        return self.process.wait(60)


class Service:
    def __init__(self, folder, *arguments, dashboard=False, program=PQHW, **settings):
        """`settings` are PQHW_* variables in lower case. Without `baseline`, it starts empty."""
        self.folder = folder
        self.data = folder / "data"
        self.arguments = arguments if "baseline" in settings else ("--empty", *arguments)
        self.program = program
        defaults = {"rtl": TINY_TREE, "reconcile_seconds": 0.5}
        defaults |= {} if dashboard else {"dashboard": folder}
        self.env = {f"PQHW_{k.upper()}": str(v) for k, v in (defaults | settings).items()}
        self.port = 0
        self._helpers = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.api.close()
        for command in [*self._helpers, self.up]:
            command.stop()

    def start(self):
        """A second start keeps the port and the data."""
        arguments = ["up", "--port", self.port, "--data", self.data, *self.arguments]
        self.up = Command(arguments, self.env, self.folder / "up.log", self.program)

        def announced():
            assert self.up.process.poll() is None, self.up.log.read_text()
            return re.search(r"running at (http://\S+:(\d+))\n", self.up.log.read_text())

        found = eventually(announced, seconds=1200)
        if not self.port:
            self.url, self.port = found[1], int(found[2])
            self.api = httpx.Client(base_url=f"{self.url}/api/v1", timeout=120, trust_env=False)

    def start_worker(self, *arguments, **settings):
        env = self.env | {f"PQHW_{k.upper()}": str(v) for k, v in settings.items()}
        log = self.folder / f"worker-{len(self._helpers)}.log"
        self._helpers.append(Command(["worker", "--data", self.data, *arguments], env, log))
        return self._helpers[-1]

    @property
    def servers(self):
        """PQHW_DATABASE_URL and PQHW_REDIS_URL."""
        return json.loads((self.data / "instance.json").read_text())

    def sql(self, query, *values):
        with psycopg.connect(self.servers["PQHW_DATABASE_URL"]) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def use_token(self, token):
        self.api.headers["Authorization"] = f"Bearer {token}"

    def get(self, path, **query):
        response = self.api.get(path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def submit(self, path="/jobs", **document):
        response = self.api.post(path, json=document)
        assert response.status_code == 201, response.text
        return response.json()

    def hold(self, **fields):
        """Submits a job and stops its simulator, so that it stays in mid-stage."""
        job = self.submit(set="ntruhps2048509", until="simulate", **fields)
        return job, self.stop_simulator()

    def stop_simulator(self):
        def stopped():
            for command in (c for c in (self.up, *self._helpers) if c.process.poll() is None):
                with suppress(psutil.NoSuchProcess):
                    if tool := command.find("obj/Vcore "):
                        tool.suspend()
                        return None if is_gone(tool) else tool
            return None

        return eventually(stopped)

    def wait(self, created, pause=0.05):
        """The last state of a job or a sweep. The server may restart meanwhile."""
        path = f"/{'sweeps' if 'jobs' in created else 'jobs'}/{created['id']}"

        def ended():
            with suppress(httpx.TransportError):
                state = self.api.get(path).json()
                return state if state["status"] in ("succeeded", "failed", "cancelled") else None

        return eventually(ended, pause=pause)
