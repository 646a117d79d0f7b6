"""What the API and the workers share: waking workers, the reconciler's timer, and logging."""

import pqhw_aliases

pqhw_aliases.install()
