"""A host on cocotbext-axi's master, with random pauses on all five channels."""

import logging
import random

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

STATUS, COMMAND, LENGTH, DATA_IN, DATA_OUT, COMMAND_HIGH = range(0, 0x18, 4)
OPEN, FULL, WAITING, LAST = 2, 4, 8, 16


def pauses():
    while True:
        yield from [random.random() < 0.5] * random.randint(1, 5)


class Host:
    def __init__(self, dut):
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        self.dut = dut
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.clk_i, dut.rst_i)
        writes, reads = self.master.write_if, self.master.read_if
        for channel in (writes.aw_channel, writes.w_channel, writes.b_channel):
            channel.set_pause_generator(pauses())
        for channel in (reads.ar_channel, reads.r_channel):
            channel.set_pause_generator(pauses())

    async def reset(self):
        self.dut.rst_i.value = 1
        Clock(self.dut.clk_i, 10, "ns").start(start_high=False)
        await ClockCycles(self.dut.clk_i, 2)
        self.dut.rst_i.value = 0

    async def write(self, address, value):
        return (await self.master.write(address, value.to_bytes(4, "little"))).resp

    async def read(self, address):
        answer = await self.master.read(address, 4)
        assert answer.resp == AxiResp.OKAY
        return int.from_bytes(answer.data, "little")

    async def send(self, command, data=b"", beat_bytes=4):
        """Queues all the writes at once, so the master offers each before the last is answered."""
        beats = [data[i : i + beat_bytes] for i in range(0, len(data), beat_bytes)]
        words = [(DATA_IN, beat[i : i + 4]) for beat in beats for i in range(0, len(beat), 4)]
        header = [(COMMAND, command), (LENGTH, len(data))]
        writes = [(address, value.to_bytes(4, "little")) for address, value in header] + words
        events = [self.master.init_write(address, word.ljust(4, b"?")) for address, word in writes]
        for event in events:
            await event.wait()
            assert event.data.resp == AxiResp.OKAY

    async def receive(self):
        """A packet of unknown length, by polling."""
        data, status = b"", 0
        while not status & LAST:
            if (status := await self.read(STATUS)) & WAITING:
                word = (await self.read(DATA_OUT)).to_bytes(4, "little")
                data += word[: (status >> 8).bit_count()]
        return data
