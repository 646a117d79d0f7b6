"""Tables, migrations, job state changes and queries."""

import pqhw_aliases

pqhw_aliases.install()
