/* The micro:bit v1. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 248K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

/* Saves take the two pages below this. */
SAVES_END = 256K;
