"""Builds the images that the compose file names, from no registry's, into a folder of storage.

Buildah builds them, since it needs no more than `chroot` to do so.
"""

import os
import shutil
import ssl
import tempfile
from pathlib import Path

from filelock import FileLock

from pqhw_cli.stack.instance import SERVERS
from pqhw_flow.folders import cache_folder
from tests.deploy.tools import run
from tests.support.flow import CHECKOUT

SUITE = "bookworm"
PQHW_IMAGE = "localhost/pqhw"
DEBIAN_TOOLS = {
    "buildah": "buildah",
    "debootstrap": "debootstrap",
    "ip": "iproute2",
    "iptables": "iptables",
}
PASSED_ON = ("PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT", "NPM_CONFIG_REGISTRY")
PASSED_ON_TO_APT = ("Acquire::Check-Valid-Until", "Acquire::Check-Date")
"""A machine whose mirror is a snapshot has set these, since the snapshot's lists expire."""
TRUSTING = ("SSL_CERT_FILE", "PIP_CERT", "NODE_EXTRA_CA_CERTS")


def storage_options(storage):
    return ("--storage-driver=overlay", f"--root={storage}/root", f"--runroot={storage}/run")


def install_debian_tools():
    if missing := [package for name, package in DEBIAN_TOOLS.items() if not shutil.which(name)]:
        run("apt-get", "update")
        run("apt-get", "install", "--yes", "--no-install-recommends", *missing)


def build_pqhw(storage, *options):
    """Builds the Dockerfile."""
    base = f"--build-arg=BASE={_make_base(storage)}"
    _build(storage, base, *options, f"--tag={PQHW_IMAGE}", CHECKOUT)


def run_in_pqhw(storage, *command):
    """The output of a command in that image, as its user."""
    container = _buildah(storage, "from", "--pull-never", PQHW_IMAGE)
    return _buildah(storage, "run", "--isolation=chroot", container, "--", *command)


def name_images(storage, services):
    """Gives each service the image that Compose looks for, so that it builds and pulls none.

    The servers' images are made from the PostgreSQL and Redis that `pqhw up` uses.
    """
    for name, service in services.items():
        if "image" not in service:
            _buildah(storage, "tag", PQHW_IMAGE, f"pqhw-{name}")
            continue
        programs = f"/var/cache/pqhw/tools/{SERVERS.prefix.name}/bin"
        _build(
            storage,
            *(f"--build-arg=PQHW={PQHW_IMAGE}", f"--build-arg=PROGRAMS={programs}"),
            *(f"--file=Containerfile.{name}", f"--tag={service['image']}"),
            Path(__file__).with_name("servers"),
        )


def _buildah(storage, *arguments):
    """Its mounts are in a namespace of its own, so none outlasts it."""
    return run("unshare", "--mount", "buildah", *storage_options(storage), *arguments).strip()


def _build(storage, *arguments):
    _buildah(storage, "build", "--isolation=chroot", "--format=docker", "--pull-never", *arguments)


def _debian_root():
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


def _make_base(storage):
    """It trusts the certificates, and uses the package indexes, that this machine does."""
    container = _buildah(storage, "from", "scratch")
    _buildah(storage, "add", container, _debian_root(), "/")
    apt_settings = Path(storage, "apt.conf")
    apt_settings.write_text(run("apt-config", "dump", *PASSED_ON_TO_APT))
    _buildah(storage, "copy", container, apt_settings, "/etc/apt/apt.conf.d/90site")
    variables = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    if certificates := ssl.get_default_verify_paths().cafile:
        _buildah(storage, "copy", container, Path(certificates).resolve(), "/etc/site-ca.pem")
        variables |= dict.fromkeys(TRUSTING, "/etc/site-ca.pem")
    _buildah(storage, "config", *(f"--env={k}={v}" for k, v in variables.items()), container)
    _buildah(storage, "commit", "--rm", container, "localhost/base")
    return "localhost/base"
