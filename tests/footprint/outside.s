@ Addresses for the application and the C library, in a section that is not measured.
    .syntax unified
    .section .outside, "ax"
    .irp name, use_text, use_number, memcpy, memmove, memset, memcmp
    .global \name
    .thumb_func
\name:
    bx lr
    .endr
