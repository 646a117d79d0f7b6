"""What can be measured and what a measurement is: designs, sets, targets, configs and results."""

import pqhw_aliases

pqhw_aliases.install()
