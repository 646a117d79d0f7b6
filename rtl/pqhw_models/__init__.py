"""Reference models: what each operation computes, its test inputs and its layout on the bus."""

import pqhw_aliases

pqhw_aliases.install()
