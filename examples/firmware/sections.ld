ENTRY(on_reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > flash
    .data : { *(.data .data.* .bss .bss.* COMMON .init_array) } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.data) == 0, "startup.cpp does not initialise writable statics")
stack_top = ORIGIN(ram) + LENGTH(ram);
system_timer = 0xe000e010;
