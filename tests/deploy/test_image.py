"""Builds the image, and runs the compose file's services in it with no Docker engine.

They share a network namespace that has only loopback, so nothing can be downloaded. The image's own
PostgreSQL and Redis stand in for those of the official images.
"""

import json
import os
import shutil
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from pqhw_cli.stack.instance import SERVERS
from pqhw_flow.folders import cache_folder
from tests.deploy.tools import attempt, compose_services, output, run
from tests.support.flow import CHECKOUT, TINY_TREE
from tests.support.service import Command, eventually

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap and chroot need root"),
]

SUITE = "bookworm"
DEBIAN_TOOLS = {"buildah": "buildah", "debootstrap": "debootstrap", "ip": "iproute2"}
PASSED_ON = ("PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT", "NPM_CONFIG_REGISTRY")
TRUSTING = ("SSL_CERT_FILE", "PIP_CERT", "NODE_EXTRA_CA_CERTS")

# What the official image's entry point does with its variables.
POSTGRES_ENTRY_POINT = """
export PGDATA=/var/lib/postgresql/cluster
if [ ! -d $PGDATA ]; then
  initdb --username=$POSTGRES_USER --pwfile=$POSTGRES_PASSWORD_FILE -A scram-sha-256 -E UTF8
  echo "CREATE DATABASE $POSTGRES_DB" | postgres --single postgres
fi
exec "$@"
"""


def debian_root():
    """A minimal Debian, like the Dockerfile's default base. It is kept for the next run."""
    archive = cache_folder() / f"debian-{SUITE}.tar"
    with FileLock(archive.with_suffix(".lock")):
        if not archive.exists():
            with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
                run("unshare", "--mount", "debootstrap", "--variant=minbase", SUITE, f"{folder}/os")
                spare = ("--exclude=./dev/*", "--exclude=./var/cache/apt/archives/*.deb")
                run("tar", "-C", f"{folder}/os", *spare, "-cf", f"{folder}/tar", ".")
                Path(folder, "tar").rename(archive)
    return archive


def make_base(buildah):
    """It trusts the certificates, and uses the package indexes, that this machine does."""
    container = run(*buildah, "from", "scratch").strip()
    run(*buildah, "add", container, debian_root(), "/")
    variables = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    if certificates := ssl.get_default_verify_paths().cafile:
        run(*buildah, "copy", container, Path(certificates).resolve(), "/etc/site-ca.pem")
        variables |= dict.fromkeys(TRUSTING, "/etc/site-ca.pem")
    run(*buildah, "config", *(f"--env={k}={v}" for k, v in variables.items()), container)
    run(*buildah, "commit", "--rm", container, "localhost/base")
    return "localhost/base"


class Deployment:
    """Each service has its own /tmp, and the commands, variables and volumes that Compose gives."""

    def __init__(self, buildah, folder, network):
        self.folder = folder
        self.services = compose_services(folder, PQHW_RTL="/cores")
        self.image = json.loads(run(*buildah, "inspect", "pqhw"))["Docker"]["config"]
        self.running = {}
        self._container = run(*buildah, "from", "--pull-never", "pqhw").strip()
        self._run = [*network, *buildah, "run", "--isolation=chroot", "--network=host"]
        (folder / "hosts").write_text(f"127.0.0.1 localhost {' '.join(self.services)}\n")
        self._run += ["--no-hosts", f"--volume={folder / 'hosts'}:/etc/hosts:ro"]
        self._run += [f"--volume={shutil.copytree(TINY_TREE, folder / 'cores')}:/cores:ro"]

    def _volume(self, name, mode):
        (self.folder / name).mkdir(exist_ok=True)
        (self.folder / name).chmod(mode)
        return self.folder / name

    def _command(self, name, argv, variables):
        service = self.services[name.partition("-")[0]]
        variables = service.get("environment", {}) | variables
        options = [f"--volume={self._volume(f'tmp-{name}', 0o1777)}:/tmp"]
        for volume in service["volumes"]:
            source = self._volume(volume["source"], 0o1777 if volume["source"] == "data" else 0o755)
            access = "ro" if volume.get("read_only") else "rw"
            options.append(f"--volume={source}:{volume['target']}:{access}")
        if "image" in service:
            variables["PATH"] = f"/var/cache/pqhw/tools/{SERVERS.prefix.name}/bin:/usr/bin:/bin"
        elif "user" in service:
            options.append(f"--user={service['user']}")
        options += [f"--cap-drop={each}" for each in service.get("cap_drop", ())]
        options += [f"--env={k}={v}" for k, v in variables.items()]
        return [*self._run, *options, self._container, "--", *argv]

    def execute(self, name, *argv, **variables):
        return attempt(*self._command(name, argv, variables), stdin=subprocess.DEVNULL)

    def is_healthy(self, name):
        assert self.running[name].process.poll() is None, self.running[name].log.read_text()
        check = self.services.get(name, {}).get("healthcheck", {}).get("test")
        kind, *argv = check or self.image["Healthcheck"]["Test"]
        if kind == "CMD-SHELL":
            argv = ["sh", "-c", argv[0].replace("$$", "$")]
        return self.execute(name, *argv).returncode == 0

    def start(self, name):
        """After what it depends on. A second copy of a service has a name like worker-2."""
        if name in self.running:
            return self.running[name]
        service = self.services[name.partition("-")[0]]
        for other, need in service.get("depends_on", {}).items():
            started = self.start(other)
            if need["condition"] == "service_healthy":
                eventually(lambda other=other: self.is_healthy(other))
            else:
                assert started.process.wait(300) == 0, started.log.read_text()
        argv = [*self.image["Entrypoint"]]
        argv += ["sh", "-ec", POSTGRES_ENTRY_POINT, "sh"] if name == "postgres" else []
        command = self._command(name, [*argv, *service["command"]], {})
        self.running[name] = Command(command, {}, self.folder / f"{name}.log", program=())
        return self.running[name]

    def up(self, *names):
        for name in names:
            self.start(name)
        for name in names:
            eventually(lambda name=name: self.is_healthy(name))

    def stop(self, name):
        """Signals the container's first process, as an engine would, and returns its status."""
        command = self.running.pop(name)
        if command.process.poll() is None:
            next(each for each in command.family() if each.name() == "tini").terminate()
        return command.process.wait(60)

    def down(self):
        """Returns the exit statuses. The volumes stay."""
        alive = [each for each in self.running.values() if each.process.poll() is None]
        processes = [process for each in alive for process in each.family()]
        try:
            return {name: self.stop(name) for name in reversed(list(self.running))}
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    if missing := [package for name, package in DEBIAN_TOOLS.items() if not shutil.which(name)]:
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", *missing)
    with ExitStack() as stack:
        store = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="pqhw-image-")))
        buildah = ("buildah", "--storage-driver=vfs", "--root", store, "--runroot", store / "run")
        run(
            *(*buildah, "build", "--isolation=chroot", "--format=docker", "--pull-never"),
            *(f"--build-arg=BASE={make_base(buildah)}", "--tag=pqhw", CHECKOUT),
        )
        script = "ip link set lo up && echo up && read _"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = stack.enter_context(
            subprocess.Popen(["unshare", "-n", "sh", "-c", script], **pipes)
        )
        assert holder.stdout.readline() == b"up\n"
        network = ("nsenter", f"--net=/proc/{holder.pid}/ns/net")
        made = Deployment(buildah, tmp_path_factory.mktemp("compose"), network)
        stack.callback(made.down)
        yield made


def test_the_image_is_unprivileged_and_has_the_bundled_cores(deployment):
    assert output(deployment.execute("api", "id", "-u")) == "10001\n"
    assert "xnet" in output(deployment.execute("api", "pqhw", "designs", PQHW_RTL=""))
    assert deployment.execute("api", "pqhw-health").returncode == 1


def test_a_job_runs_and_outlives_a_restart_and_a_restore(deployment):
    def api(*argv, **variables):
        return output(deployment.execute("api", *argv, **variables))

    deployment.up("api", "worker", "worker-2")
    advice = deployment.running["migrate"].log.read_text().split("docker compose exec api ")[1]
    token = api(*advice.split()).strip()
    submit = ("pqhw", "submit", "--set", "saber", "--wait", "--json")
    refused = deployment.execute("api", *submit)
    assert refused.returncode
    assert "token" in refused.stderr
    job = json.loads(api(*submit, PQHW_TOKEN=token))
    assert job["status"] == "succeeded"
    assert job["result"]["operations"]["mul"]["at"] > 0

    fetch = "import sys, httpx; print(httpx.get(f'http://127.0.0.1:8000{sys.argv[1]}').text)"
    assert "/assets/" in api("python", "-c", fetch, "/")
    assert len(json.loads(api("python", "-c", fetch, "/api/v1/workers"))["items"]) == 6
    assert "NOAUTH" in deployment.execute("redis", "redis-cli", "ping").stdout
    results = api("pqhw", "results", "--measured", "--format", "json")
    assert len(json.loads(results)) == 1
    api("pqhw", "backup", "/tmp/backup")

    assert set(deployment.down().values()) == {0}
    deployment.up("api")
    assert api("pqhw", "results", "--measured", "--format", "json") == results

    deployment.down()
    for volume in ("data", "passwords"):
        shutil.rmtree(deployment.folder / volume)
    deployment.up("api")
    api("pqhw", "restore", "/tmp/backup")
    assert api("pqhw", "results", "--measured", "--format", "json", PQHW_TOKEN=token) == results
