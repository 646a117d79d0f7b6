"""The multiplier, and the mover's dense addition, sparse addition and check, each alone."""

import random

import pytest

from pqhw_models.hqc.ring import multiply_sparse
from tests.rtl.hqc.streams import as_words, choose_level, exchange
from tests.support.units import Unit

# From hqc_step_pkg.
REJECTION, U, SECRET = 10, 12, 16
ZEROS, INPUT, SHIFTING = 0, 1, 7
CHECK = 8


def vector_words(p, vector):
    return as_words(vector.to_bytes(p.vector_bytes, "little"))


def test_the_multiplier_switches_level_and_keeps_its_positions(tmp_path):
    unit, source = Unit(tmp_path, "hqc", "hqc_multiplier", MinLevel=0, MaxLevel=2), random.Random(1)
    unit.reset(word_valid_i=0, position_valid_i=0, level_i=0)
    ports = ("word_valid_i", None, "word_i", "valid_o", "ready_i", "product_o")
    for level in (2, 0, 1):
        p = choose_level(unit, level, "5.0")
        edges = (128, p.n % 128, p.n - 128, p.n - p.n % 128)
        support = [0, p.n - 1, *(edge + step for edge in edges for step in (-1, 0, 1))]
        for is_new in (True, False):
            dense = source.getrandbits(p.n)
            *words, last = vector_words(p, dense)
            unit.set(forget_i=is_new, reading_i=0, ready_i=0)
            for word in words:
                unit.tick(word_valid_i=1, word_i=word, word_last_i=0)
            unit.tick(word_i=last | -1 << p.n % 64, word_last_i=1)
            unit.set(word_valid_i=0, forget_i=0)
            for index, position in enumerate(support if is_new else (), 1):
                is_last = index == len(support)
                unit.tick(position_valid_i=1, position_i=position, position_last_i=is_last)
            unit.set(position_valid_i=0, reading_i=1)
            expected = vector_words(p, multiply_sparse(dense, support, p.n))
            assert exchange(unit, [], len(expected), ports, 0.3)[0] == expected


@pytest.fixture(scope="module")
def mover(tmp_path_factory):
    unit = Unit(tmp_path_factory.mktemp("unit"), "hqc", "hqc_mover")
    unit.reset(start_i=0, forget_i=1, source_valid_i=0, queued_ready_i=1)
    unit["forget_i"] = 0
    return unit


def move(unit, field, source, items, *, read=False, write=False, sink=0):
    """Runs one step on words, or for a sparse source on positions. Returns the sums."""
    step = (((1 << 5 | field) << 3 | source) << 2 | read << 1 | write) << 8 | sink << 4
    unit.tick(step_i=step, start_i=1)
    items, sums = list(items), []
    while not unit["done_o"]:
        item = items[0] if items else 0
        unit.set(start_i=0, source_valid_i=bool(items), sparse_last_i=len(items) == 1)
        unit.set(source_i=1 << item % 64 if source == SHIFTING else item, sparse_word_i=item // 64)
        if unit["source_ready_o"]:
            items.pop(0)
        if unit["valid_o"]:
            sums.append(unit["word_o"])
        unit.tick()
    assert not items
    return sums


def test_dense_and_sparse_vectors_add_up_in_the_buffer(mover):
    p, source = choose_level(mover, 0, "5.0"), random.Random(2)
    a, b = source.getrandbits(p.n), source.getrandbits(p.n)
    support = [0, 1, 63, 64, 2, p.n - 1, p.n - 2, *source.sample(range(65, p.n - 2), 60)]
    move(mover, U, INPUT, vector_words(p, a), write=True)
    move(mover, U, INPUT, vector_words(p, b), read=True, write=True)
    move(mover, U, SHIFTING, support, read=True, write=True)
    total = a ^ b ^ sum(1 << position for position in support)
    assert move(mover, U, ZEROS, vector_words(p, 0), read=True) == vector_words(p, total)


def test_any_one_differing_bit_turns_the_secret_into_the_rejection(mover):
    p = choose_level(mover, 0, "5.0")
    vector = random.Random(3).getrandbits(p.n)
    move(mover, U, INPUT, vector_words(p, vector), write=True)
    move(mover, REJECTION, INPUT, [2] * 4, write=True)
    for difference in (*(1 << 65 * i for i in range(64)), 1 << p.n, 0):
        mover.tick(forget_i=1)
        mover["forget_i"] = 0
        move(mover, U, INPUT, vector_words(p, vector ^ difference), read=True, sink=CHECK)
        assert move(mover, SECRET, INPUT, [1] * 4, read=True) == [2 if difference else 1] * 4
