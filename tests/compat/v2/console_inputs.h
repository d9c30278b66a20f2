#pragma once

#define PANIC_LINE "Kernel panic - not syncing: rail is down"

static const char panic_text[] = "[    3.185097] " PANIC_LINE
                                 "\r\n"
                                 "[    3.186272] Call Trace:\r\n"
                                 "[    3.187352]  rail_enable+0xa/0x20\r\n";
// Together they would make a frame that was never printed.
static const char before_loss[] = "[    3.187717]  rail_pro";
static const char after_loss[] = "set+0xf/0x30\r\n";
static const char utf16_text[] = "\xfe\xff\0m\0a\0i\0n\0 \0001\0\n";
