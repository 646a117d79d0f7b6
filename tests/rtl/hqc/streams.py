"""Driving one unit of the HQC core, whose streams are valid/ready pairs."""

import random
import struct

import pytest

from pqhw_models.hqc.parameters import parameters

LEVELS = {0: 17669, 1: 35851, 2: 57637}
"""`level_i`, and the n that it stands for."""

SPECS = ["5.0", pytest.param("5.1", marks=pytest.mark.full)]
_MOST_CYCLES = 100_000


def choose_level(unit, level, spec):
    unit["level_i"] = level
    return parameters(LEVELS[level], spec)


def as_words(data):
    data += bytes(-len(data) % 8)
    return list(struct.unpack(f"<{len(data) // 8}Q", data))


def exchange(unit, inputs, count, ports, stalls=0.0):
    """Sends `inputs` and takes `count` outputs. Returns those, and the cycles that it took.

    `ports` names the input's valid, ready and data, then the output's. A unit with no such ready
    has `None` there. An input of `None` is a cycle's pause.
    """
    in_valid, in_ready, in_data, out_valid, out_ready, out_data = ports
    chance, outputs, sent = random.Random(1), [], 0
    for cycle in range(_MOST_CYCLES):
        if len(outputs) == count:
            unit[in_valid] = 0
            return outputs, cycle
        value = inputs[sent] if sent < len(inputs) else None
        offer, accept = value is not None and chance.random() >= stalls, chance.random() >= stalls
        unit.set(**{in_valid: offer, in_data: value or 0})
        if out_ready:
            unit[out_ready] = accept
        if unit[out_valid] and (accept or not out_ready):
            outputs.append(unit[out_data])
        sent += value is None or (offer and (not in_ready or unit[in_ready]))
        unit.tick()
    pytest.fail(f"only {len(outputs)} of {count} outputs came")
