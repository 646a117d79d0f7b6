"""`python -m pqhw_worker QUEUE SLOTS`: one process of `pqhw worker`."""

import sys

from pqhw_catalog.targets import STAGES
from pqhw_queue.logs import configure_logs
from pqhw_worker.worker import Worker

if __name__ == "__main__":
    queue = STAGES[STAGES.index(sys.argv[1])]
    configure_logs(f"worker:{queue}")
    Worker(queue, slots=int(sys.argv[2])).serve()
