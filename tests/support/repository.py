"""A git repository with the tiny design in `cores`, and changes to propose to it."""

import json
import shutil
import subprocess

from tests.support.flow import TINY_TREE

SOURCE, MANIFEST = "cores/tiny/tiny.sv", "cores/tiny/design.toml"
COMMENT = [(SOURCE, "// A schoolbook", "// A plain schoolbook")]
ONE_MORE_CYCLE = [
    (SOURCE, "    Send\n", "    Send,\n    Rest\n"),
    (SOURCE, "      default: if", "      Rest: state_q <= LoadA;\n      default: if"),
    (SOURCE, "m_axis_tlast ? LoadA : Sum", "m_axis_tlast ? Rest : Sum"),
]
WRONG = [(SOURCE, "16'(acc_q);", "16'(acc_q) ^ 16'(m_axis_tlast);")]
FASTER = [(MANIFEST, "default = 2", "default = 1")]


class Repository:
    """On main, `pause` is 2 by default."""

    def __init__(self, folder, gate):
        self.folder = folder
        self.cores, self.gate = folder / "cores", folder / "gate.json"
        shutil.copytree(TINY_TREE, self.cores)
        self.gate.write_text(json.dumps(gate, indent=2))
        self.git("init", "--initial-branch", "main")
        self.commit([(MANIFEST, "default = 1", "default = 2")])

    def git(self, *arguments):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        command = ["git", *identity, "-c", "commit.gpgsign=false", "-C", self.folder, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, edits):
        for path, old, new in edits:
            text = (self.folder / path).read_text()
            assert text.count(old) == 1
            (self.folder / path).write_text(text.replace(old, new))
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "A change")
        return self.git("rev-parse", "HEAD")

    def propose(self, branch, edits):
        self.git("checkout", "-B", branch, "main")
        return self.commit(edits)
