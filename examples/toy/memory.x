/* The micro:bit v1, with the last two pages of flash set aside for saves. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 254K
  SAVES : ORIGIN = 254K, LENGTH = 2K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

SAVE_PAGES = ORIGIN(SAVES);
