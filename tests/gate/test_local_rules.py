"""A gate with no server uploads nothing, so the upload rules do not bind it."""

import pytest

from pqhw_catalog.catalog import CatalogError
from pqhw_catalog.upload.tree import tree_of_folder
from tests.support import repository
from tests.support.flow import pqhw

CHECK = {"design": "tiny", "set": "saber", "until": "simulate"}
UNUSED_BENCH = (
    repository.SOURCE,
    "endmodule",
    "endmodule\nmodule bench; initial $dumpvars; endmodule",
)


def test_a_local_gate_takes_what_pqhw_run_takes_in_the_change_and_in_the_base(tmp_path):
    repo = repository.Repository(tmp_path, {"checks": [CHECK]})
    repo.commit([UNUSED_BENCH])
    with pytest.raises(CatalogError, match=r"\$dumpvars is not allowed"):
        tree_of_folder(repo.cores)
    done = pqhw("gate", repo.gate, "--local", "--rtl", repo.cores, "--base", "main")
    assert done.returncode == 0, done.stderr
    assert "not usable" not in done.stderr
