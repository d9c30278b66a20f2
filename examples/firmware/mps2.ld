MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}
timer = 0x40001000;
uart = 0x40004000;
INCLUDE sections.ld
