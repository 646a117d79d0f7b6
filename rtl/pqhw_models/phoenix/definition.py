"""The model of the accelerator alone."""

from pqhw_models.model import Model
from pqhw_models.phoenix.hqc_operations import DenseMul, ElementsMul, PairMul
from pqhw_models.phoenix.ml_kem_operations import Dot, InverseNtt, Ntt, NttMul, PointwiseMul

MODELS = {
    "phoenix": Model(
        (Ntt, InverseNtt, PointwiseMul, NttMul, Dot, DenseMul, PairMul, ElementsMul),
        frozenset({"n", "level", "binary"}),
        schemes=("ml-kem", "hqc"),
    ),
}
