MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
uart = 0x40002000;
timer = 0x40008000;
INCLUDE sections.ld
