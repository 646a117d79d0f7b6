"""Helm, Compose and actionlint, which the tests install for themselves."""

import json
import os
import subprocess
import tempfile

from ruamel.yaml import YAML

from pqhw_flow.conda import Environment
from tests.support.flow import CHECKOUT

CHART = CHECKOUT / "helm/pqhw"
CLIENTS = Environment(
    "deploy",
    "Helm, Compose and actionlint",
    ("kubernetes-helm=4.2.0", "docker-compose=5.5.1", "actionlint=1.7.12", "jq=1.8.1"),
)

EXTERNAL = {
    "postgresql": {"bundled": False, "user": "lab@db", "external": {"host": "db.example"}},
    "redis": {"bundled": False, "external": {"url": "rediss://cache.example:6380/2"}},
    "secrets": {"existing": "ours"},
}
EVERYTHING = {
    "imagePullSecrets": [{"name": "pull"}],
    "env": {"PQHW_PUBLIC_READ": False, "PQHW_MAX_BODY_BYTES": 2097152, "PQHW_LOG_LEVEL": "debug"},
    "volumes": [{"name": "ca", "configMap": {"name": "ca"}}],
    "volumeMounts": [{"name": "ca", "mountPath": "/ca"}],
    "api": {"replicas": 2, "podAnnotations": {"prometheus.io/scrape": "true"}},
    "ingress": {"enabled": True, "host": "pqhw.example", "className": "edge", "tlsSecret": "tls"},
    "workers": {
        "route": {
            "slots": 3,
            "nodeSelector": {"pool": "large"},
            "tolerations": [{"key": "spot", "operator": "Exists"}],
        },
        "synthesize": {"resources": {"limits": {"memory": "40Gi"}}},
    },
    "postgresql": {"storageClass": "fast"},
}
KEDA = {"keda": {"enabled": True}}


def attempt(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def output(done):
    """The standard output of a command that must have succeeded."""
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run(*command, **options):
    return output(attempt(*command, **options))


def helm(*arguments, values=None, kubeconfig=os.devnull):
    """Sees no cluster but the one given."""
    given = () if values is None else ("--values", "-")
    program = CLIENTS.install() / "bin/helm"
    with tempfile.TemporaryDirectory() as home:
        env = {"KUBECONFIG": str(kubeconfig), "HOME": home}
        return attempt(program, *arguments, *given, input=json.dumps(values), env=env)


def render(values=None, release="lab"):
    """The chart's objects, by kind and name."""
    text = output(helm("template", release, CHART, "--namespace", "crypto", values=values))
    objects = filter(None, YAML(typ="safe").load_all(text))
    return {f"{each['kind']}/{each['metadata']['name']}": each for each in objects}


def compose(folder, *files, **settings):
    """`docker-compose config`, in a folder whose .env holds the settings."""
    if settings:
        (folder / ".env").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
    named = [part for file in ("docker-compose.yml", *files) for part in ("-f", CHECKOUT / file)]
    program = CLIENTS.install() / "bin/docker-compose"
    arguments = ("--project-directory", folder, *named, "config", "--format", "json")
    return attempt(program, *arguments, env={"HOME": str(folder)})


def compose_services(folder, *files, **settings):
    done = compose(folder, *files, **settings)
    assert done.stderr == ""
    return json.loads(output(done))["services"]
