"""The bridge alone, between an AXI4-Lite master and two streams."""

import random

import cocotb
from axil_host import (
    COMMAND,
    COMMAND_HIGH,
    DATA_IN,
    DATA_OUT,
    FULL,
    LENGTH,
    OPEN,
    STATUS,
    Host,
    pauses,
)
from cocotbext.axi import AxiResp, AxiStreamBus, AxiStreamSink, AxiStreamSource

bench = cocotb.test(timeout_time=5, timeout_unit="ms")


class Bridge(Host):
    @classmethod
    async def start(cls, dut):
        self = cls(dut)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.clk_i, dut.rst_i)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.clk_i, dut.rst_i)
        dut.command_known_i.value, dut.busy_i.value = 1, 0
        await self.reset()
        return self

    async def check_input(self, length):
        user, data = random.getrandbits(len(self.dut.m_axis_tuser)), random.randbytes(length)
        if len(self.dut.m_axis_tuser) > 32:
            assert await self.write(COMMAND_HIGH, user >> 32) == AxiResp.OKAY
        await self.send(user % 2**32, data, len(self.dut.m_axis_tkeep))
        frame = await self.sink.recv(compact=False)
        assert bytes(b for b, keep in zip(frame.tdata, frame.tkeep, strict=True) if keep) == data
        assert set(frame.tuser) == {user}

    async def check_output(self, length):
        data = random.randbytes(length)
        await self.source.send(data)
        assert await self.receive() == data

    async def check_it_works(self):
        await self.check_input(13)
        await self.check_output(13)
        assert self.sink.empty()
        assert await self.read(STATUS) == 0


@bench
async def packets_cross_both_ways_at_once_under_back_pressure(dut):
    bridge = await Bridge.start(dut)
    bridge.sink.set_pause_generator(pauses())
    bridge.source.set_pause_generator(pauses())
    for length in range(26):
        reading = cocotb.start_soon(bridge.check_output(length + 1))
        await bridge.check_input(length)
        await reading


@bench
async def an_unmapped_address_is_a_decode_error(dut):
    bridge = await Bridge.start(dut)
    for address in (0x18, 0x20 + COMMAND, 0x800 + DATA_OUT, 0xFFC, COMMAND + 1):
        assert (await bridge.master.write(address, b"\1")).resp == AxiResp.DECERR
        assert (await bridge.master.read(address, 1)).resp == AxiResp.DECERR
        await bridge.check_it_works()


@bench
async def a_wrong_access_is_refused_and_has_no_effect(dut):
    bridge = await Bridge.start(dut)
    assert await bridge.write(LENGTH, 0) == AxiResp.SLVERR  # There is no command yet.
    await bridge.check_it_works()
    for address, value in ((STATUS, 0), (DATA_OUT, 0), (DATA_IN, 0), (LENGTH, 1 << 24)):
        assert await bridge.write(address, value) == AxiResp.SLVERR
    assert (await bridge.master.write(LENGTH, b"\1\0")).resp == AxiResp.SLVERR
    assert (await bridge.master.read(DATA_IN, 4)).resp == AxiResp.SLVERR

    assert await bridge.write(LENGTH, 1) == AxiResp.OKAY
    assert await bridge.read(STATUS) == OPEN
    assert [await bridge.write(address, 1) for address in (LENGTH, COMMAND)] == [AxiResp.SLVERR] * 2
    assert await bridge.write(DATA_IN, 7) == AxiResp.OKAY
    assert (await bridge.sink.recv()).tdata == b"\7"
    await bridge.check_it_works()

    dut.command_known_i.value = 0
    assert [await bridge.write(address, 0) for address in (COMMAND, LENGTH)] == [AxiResp.SLVERR] * 2
    dut.command_known_i.value = 1
    await bridge.check_it_works()


@bench
async def a_core_that_does_not_answer_cannot_hang_the_bus(dut):
    bridge = await Bridge.start(dut)
    assert (await bridge.master.read(DATA_OUT, 4)).resp == AxiResp.SLVERR
    bridge.sink.pause, dut.busy_i.value = True, 1
    await bridge.send(1, b"a")
    assert await bridge.read(STATUS) == FULL | 1
    assert await bridge.write(COMMAND, 2) == AxiResp.SLVERR
    bridge.sink.pause, dut.busy_i.value = False, 0
    frame = await bridge.sink.recv()
    assert (frame.tdata, frame.tuser) == (b"a", 1)
    await bridge.check_it_works()
