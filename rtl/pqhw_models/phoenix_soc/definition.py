"""The model of the accelerator together with its host's software."""

from pqhw_models.model import Model
from pqhw_models.phoenix_soc.operations import HOST_OPERATIONS

MODELS = {
    "phoenix-soc": Model(
        HOST_OPERATIONS,
        frozenset({"n", "level", "binary"}),
        scope="codesign",
        schemes=("ml-kem", "hqc"),
        summary="A KEM in software, which sends its polynomial products to the core as the"
        " commands of the model `phoenix`. The software's time is not counted.",
        packets={
            "keygen": "The commands that turn coins into pk and sk.",
            "encaps": "The commands that turn pk and coins into ct and ss.",
            "decaps": "The commands that turn sk and ct into ss.",
            "transform-pk": "HQC with key=transformed: the commands that turn pk into pk_hat.",
            "transform-sk": "HQC with key=transformed: the commands that turn sk into sk_hat.",
        },
        params={
            "bus": "Needed. `stream` sends commands as they are. With `axi4lite` a beat is one"
            " register access: `tuser` has the address in bits 10:0, and bit 11 set to read.",
            "conversion": "Needed for HQC: `hardware` or `host` makes field elements of bits.",
            "key": "With `transformed`, the software also keeps an HQC key transformed.",
        },
    ),
}
