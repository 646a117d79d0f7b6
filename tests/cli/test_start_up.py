"""Commands start quickly because they load only what they use."""

import subprocess
import sys


def test_up_leaves_loading_the_api_and_the_queue_to_its_children():
    program = "import sys, pqhw_cli.main, pqhw_cli.stack.up; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", program], text=True).split()
    assert "pqhw_cli.stack.up" in loaded
    assert not {"fastapi", "uvicorn", "celery"} & set(loaded)
