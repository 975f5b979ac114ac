/* QEMU's board "virt", which has only RAM. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 1024K
  RAM (rw) : ORIGIN = 0x80100000, LENGTH = 256K
}

INCLUDE sections.ld
