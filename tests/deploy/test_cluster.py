"""The chart on a real Kubernetes API server. There is no node, so no pod starts."""

import json
import secrets
import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest

from pqhw_flow.conda import Environment
from tests.deploy.tools import CHART, EVERYTHING, EXTERNAL, KEDA, helm, output, render, run
from tests.support.service import eventually

pytestmark = pytest.mark.full

KUBERNETES = Environment(
    "kubernetes",
    "Kubernetes' API server",
    ("kubernetes-server=1.34.3", "etcd=3.4.16", "openssl=3.6.5"),
)
GROUPS = {"secrets": "api/v1", "jobs": "apis/batch/v1", "deployments": "apis/apps/v1"}


class Cluster:
    def __init__(self, api, kubeconfig):
        self.api = api
        self.kubeconfig = kubeconfig

    def create(self, path, document, **query):
        response = self.api.post(path, json=document, params=query)
        assert response.status_code == 201, response.text
        return response

    def namespace(self, name):
        """It warns of any pod template that the strictest Pod Security Standard would refuse."""
        labels = {"pod-security.kubernetes.io/warn": "restricted"}
        self.create("/api/v1/namespaces", {"metadata": {"name": name, "labels": labels}})
        return name

    def helm(self, namespace, *arguments, values=None):
        done = helm(*arguments, "-n", namespace, values=values, kubeconfig=self.kubeconfig)
        assert done.stderr == ""
        return output(done)

    def items(self, namespace, kind):
        listed = self.api.get(f"/{GROUPS[kind]}/namespaces/{namespace}/{kind}").json()
        return {each["metadata"]["name"]: each for each in listed["items"]}


def free_ports(count):
    with ExitStack() as stack:
        listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
        return [stack.enter_context(each).getsockname()[1] for each in listeners]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, programs = tmp_path_factory.mktemp("cluster"), KUBERNETES.install() / "bin"
    ports = free_ports(3)
    etcd, peer = (f"http://127.0.0.1:{port}" for port in ports[:2])
    url, token = f"https://127.0.0.1:{ports[2]}", secrets.token_hex()
    key, certificate, kubeconfig = folder / "key", folder / "certificate", folder / "kubeconfig"
    run(
        *(programs / "openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=t"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate),
    )
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    server = {"server": url, "certificate-authority": str(certificate)}
    access = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    kubeconfig.touch(mode=0o600)
    kubeconfig.write_text(json.dumps(access))
    servers = {
        "etcd": {
            "listen-client-urls": etcd,
            "advertise-client-urls": etcd,
            "listen-peer-urls": peer,
            "initial-advertise-peer-urls": peer,
            "initial-cluster": f"default={peer}",
        },
        "kube-apiserver": {
            "etcd-servers": etcd,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": ports[2],
            "endpoint-reconciler-type": "none",
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "token-auth-file": "tokens",
            "authorization-mode": "RBAC",
            "service-account-issuer": url,
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
        },
    }
    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        processes = []
        for name, options in servers.items():
            command = [programs / name, *(f"--{k}={v}" for k, v in options.items())]
            process = subprocess.Popen(command, cwd=folder, env={}, stdout=log, stderr=log)
            processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        api = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            verify=ssl.create_default_context(cafile=certificate),
            timeout=60,
            trust_env=False,
        )
        stack.enter_context(api)

        def ready():
            assert all(each.poll() is None for each in processes), (folder / "log").read_text()
            with suppress(httpx.TransportError):
                return api.get("/readyz").is_success

        eventually(ready)
        yield Cluster(api, kubeconfig)


@pytest.mark.parametrize(
    "values", [{}, EXTERNAL, EVERYTHING | KEDA], ids=["default", "external", "everything"]
)
def test_every_object_passes_strict_validation(cluster, values, request):
    """KEDA's own kinds are left out, since their schemas come only with KEDA."""
    namespace = cluster.namespace(f"with-{request.node.callspec.id}")
    for each in render(values).values():
        if (version := each["apiVersion"]).startswith("keda.sh/"):
            continue
        group = "api/v1" if version == "v1" else f"apis/{version}"
        plural = each["kind"].lower() + ("es" if each["kind"].endswith("s") else "s")
        path = f"/{group}/namespaces/{namespace}/{plural}"
        response = cluster.create(path, each, dryRun="All", fieldValidation="Strict")
        assert "warning" not in response.headers


def test_a_release_keeps_its_passwords_and_migrates_at_every_upgrade(cluster):
    namespace = cluster.namespace("life")
    notes = cluster.helm(namespace, "install", "pqhw", CHART)
    assert "exec deployment/pqhw-api -- pqhw token create" in notes
    passwords = cluster.items(namespace, "secrets")["pqhw"]["data"]
    migrations = list(cluster.items(namespace, "jobs"))

    upgraded = EVERYTHING | {"postgresql": {}, "image": {"tag": "next"}}
    for values in ({}, upgraded):
        cluster.helm(namespace, "upgrade", "pqhw", CHART, values=values)
        migrations += cluster.items(namespace, "jobs")
        assert cluster.items(namespace, "secrets")["pqhw"]["data"] == passwords
    assert len(set(migrations)) == len(migrations) == 3
    worker = cluster.items(namespace, "deployments")["pqhw-worker-route"]
    assert worker["spec"]["template"]["spec"]["containers"][0]["image"] == "pqhw:next"

    cluster.helm(namespace, "uninstall", "pqhw")
    assert not cluster.items(namespace, "deployments")
    cluster.helm(namespace, "install", "pqhw", CHART)
    assert cluster.items(namespace, "secrets")["pqhw"]["data"] == passwords
