"""The accelerator behind the bridge, built with the NTT alone."""

import random
import struct

import cocotb
from axil_host import COMMAND, LENGTH, Host
from cocotbext.axi import AxiResp

from pqhw_models.ml_kem.ring import N, Q, ntt
from pqhw_models.phoenix.commands import Op, command

UNKNOWN = (
    command(0, N, 0),
    command(15, N, 0),
    command(Op.FORWARD, N, 7),
    command(Op.FORWARD, N, 0) | 1 << 12,
    command(Op.MULTIPLY, N, 0, 0),
    command(Op.ENCODE, N, 0),
    command(Op.FORWARD, 17669, 0),
)


@cocotb.test(timeout_time=5, timeout_unit="ms")
async def unknown_commands_leave_a_transform_undisturbed(dut):
    host = Host(dut)
    await host.reset()
    a = [random.randrange(Q) for _ in range(N)]
    await host.send(command(Op.LOAD, N, 0), struct.pack(f"<{N}H", *a))
    await host.send(command(Op.FORWARD, N, 0))
    for unknown in UNKNOWN:
        assert await host.write(COMMAND, unknown) == AxiResp.SLVERR
        assert await host.write(LENGTH, 0) == AxiResp.SLVERR
    assert await host.write(0x100, 0) == AxiResp.DECERR
    await host.send(command(Op.STORE, N, 0))
    assert await host.receive() == struct.pack(f"<{N}H", *ntt(a))
