/* The micro:bit v1, which is the smaller board. Saves take the two pages below SAVES_END: 2K of
   the v1's flash, or 8K of the v2's. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 248K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

SAVES_END = 256K;
