from tests.support.flow import pqhw
from tests.support.service import QUICK

LABEL = '=cmd|"x" <b>50% & $a_1$\\input{x}\n@next\x1b[2J'
TINY = {"design": "tiny", **QUICK}


def client(service, *arguments, **options):
    return pqhw(*arguments, env={"PQHW_URL": service.url}, **options)
