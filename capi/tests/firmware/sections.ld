SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) *(.srodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data*) *(.sdata*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss : ALIGN(4) { *(.bss*) *(.sbss*) *(COMMON) . = ALIGN(4); end = .; } > RAM
  /DISCARD/ : { *(.eh_frame*) }
  data_image = LOADADDR(.data);
  ram_end = ORIGIN(RAM) + LENGTH(RAM);
}
