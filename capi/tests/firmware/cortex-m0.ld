/* The micro:bit v1. The text calls need a larger chip, which QEMU can make of it. */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = DEFINED(is_large) ? 1024K : 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(is_large) ? 256K : 16K
}

INCLUDE sections.ld
