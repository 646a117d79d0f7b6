"""A patch to Yosys's list of distributed RAMs."""

import re
from uuid import uuid4

from pqhw_flow.tools import Tools


def mend_ram_library(tools: Tools) -> None:
    """Removes a RAM of 2^16 words from what Yosys may use on UltraScale+.

    No part has it, and Yosys 0.69 stops with an error when it picks it. Removing it changes no
    synthesis that succeeded.
    """
    path = tools.prefix / "share/yosys/xilinx/lutrams_xcu.txt"
    text = path.read_text()
    mended = re.sub(r'\toption "ABITS" 16 \{[^}]*\}\n', "", text)
    if mended != text:
        draft = path.with_suffix(f".{uuid4()}")
        draft.write_text(mended)
        draft.chmod(0o644)
        draft.replace(path)  # The file is a hard link into the package cache.
