ENTRY(on_reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) KEEP(*(.vectors.board)) *(.text .text.* .rodata .rodata.*) } > flash
    .data : { *(.data .data.* .init_array) } > ram
    .bss : { zeroed_begin = .; *(.bss .bss.* COMMON) zeroed_end = .; } > ram
    /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.data) == 0, "startup.cpp initialises statics only to zero")
stack_top = ORIGIN(ram) + LENGTH(ram);
system_timer = 0xe000e010;
interrupts_to_enable = 0xe000e100;
interrupts_to_disable = 0xe000e180;
