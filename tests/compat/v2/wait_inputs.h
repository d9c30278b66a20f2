#pragma once

/// Task 7 waits for a disk for 300 us, of which the last 100 are after its wake-up. Its second wait has no end.
static const char one_wait[] =
    "app-7 [001] d..2. 3.000100: sched_switch: app:7 [120] D ==> idle:0 [120]\n"
    "idle-0 [000] d..2. 3.000300: sched_wakeup: comm=app pid=7 prio=120 target_cpu=000\n"
    "idle-0 [000] d..2. 3.000400: sched_switch: idle:0 [120] R ==> app:7 [120]\n"
    "app-7 [000] d..2. 3.000500: sched_switch: app:7 [120] S ==> idle:0 [120]\n";
