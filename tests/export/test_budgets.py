"""What Chomp 6x8 takes on small chips. docs/export.md has the figures that this prints."""

import os

import pytest

import plain_rules as plain
from exported import Exported, run


@pytest.fixture
def chomp(tmp_path):
    return Exported(tmp_path, "chomp 6x8", "", plain.chomp, (8,) * 6)


def flash_and_ram(chomp, tools, flags):
    def sizes(*more):
        program = chomp.compile("arduino", f"{tools}-gcc -Os", *flags.split(), *more, source="budget.c")
        code, data, zeroed = map(int, run(f"{tools}-size", program).stdout.splitlines()[1].split()[:3])
        return code + data, data + zeroed

    return [whole - empty for whole, empty in zip(sizes(), sizes("-DEMPTY"))]


def test_atmega328p(chomp):
    flash, ram = flash_and_ram(chomp, "avr", "-mmcu=atmega328p")
    cycles = int(chomp.check("atmega328p", most=None if os.environ.get("GRUNDY_FULL_CI") else 60))
    print(f"\nATmega328P: {flash} bytes of flash, {ram} of static RAM, at most {cycles} cycles for a reply")
    assert flash <= 4096 and ram <= 64 and 0 < cycles <= 8_000_000


def test_rv32ec_with_no_libc(chomp):
    flags = "-march=rv32ec -mabi=ilp32e -ffreestanding -nostdlib -e main -lgcc"
    flash, ram = flash_and_ram(chomp, "riscv64-unknown-elf", flags)
    print(f"\nRV32EC: {flash} bytes of flash, {ram} of static RAM")
    assert flash <= 4096 and ram == 0


def test_micropython_in_a_heap_of_64_kib(chomp):
    chomp.check("micropython")
