"""The base of signature operations: an optional context, and messages of any length."""

import random

import pytest

from pqhw_models.interface import InputError
from pqhw_models.signature.operation import VerifyOperation


class Verify(VerifyOperation):
    def input_sizes(self):
        return {"pk": 2, "msg": None, "ctx": None, "sig": None}

    def reference(self, inputs):
        fields = self.input_bytes(inputs)
        return {"valid": fields["sig"] == fields["ctx"] + fields["msg"]}

    def cases(self, draws):
        return iter(())


class VerifyWithoutContext(Verify):
    def input_sizes(self):
        return {"pk": 2, "msg": None, "sig": None}


class RecordingLink:
    def __init__(self, answer):
        self.answer, self.sent = answer, []

    def send(self, data, *, user=0, beat_bytes=None):
        self.sent.append((data, user))

    def receive(self, length):
        assert length == len(self.answer)
        return self.answer


CALL = {"pk": "0102", "msg": "aa", "sig": "aa"}


def test_a_context_that_is_left_out_is_empty():
    operation, link = Verify({}, {}), RecordingLink(b"\1")
    operation.check(CALL)
    assert operation.drive(link, CALL) == operation.reference(CALL) == {"valid": True}
    assert link.sent == [(b"\1\2", 2), (b"\xaa", 2), (b"", 2), (b"\xaa", 2)]


def test_any_message_and_a_context_of_up_to_255_bytes_reach_the_core():
    draws = random.Random(1)
    for length in (0, 255, *draws.sample(range(255), 20)):
        msg, ctx = draws.randbytes(draws.randrange(5000)), draws.randbytes(length)
        call, link = CALL | {"msg": msg.hex(), "ctx": ctx.hex()}, RecordingLink(b"\0")
        Verify({}, {}).check(call)
        assert Verify({}, {}).drive(link, call) == {"valid": False}
        assert link.sent[1:3] == [(msg, 2), (ctx, 2)]


@pytest.mark.parametrize(
    ("kind", "ctx", "message"),
    [
        (Verify, "00" * 256, "ctx has 256 bytes; it may have at most 255"),
        (Verify, None, "ctx is None; it must be a string of hex digits"),
        (VerifyWithoutContext, "", "unknown input 'ctx'"),
    ],
)
def test_a_bad_context_is_refused(kind, ctx, message):
    with pytest.raises(InputError, match=message):
        kind({}, {}).check(CALL | {"ctx": ctx})


def test_a_verdict_other_than_0_or_1_is_neither_answer():
    assert Verify({}, {}).drive(RecordingLink(b"\3"), CALL) == {"valid": "03"}
