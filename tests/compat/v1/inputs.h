#pragma once

static const char report[] =
    "# Total Lost Samples: 3\n"
    "# Samples: 32K of event 'cycles'\n"
    "# Event count (approx.): 900000\n"
    "# Children      Self       Samples        Period      Pid:Command  Shared Object  Symbol\n"
    "# ........  ........  ............  ............  ...............  .............  ..........\n"
    "    75.50%    25.25%            11          4400       42:geom     libm.so        [.] render\n"
    "            |\n"
    "             --48.37%--blend\n";

static const char diff[] =
    "# Baseline  Delta Abs  Shared Object  Symbol\n"
    "# ........  .........  .............  .........\n"
    "     9.52%     -2.92%  geom           [.] blend\n";

static const char script[] =
    "geom 41/42 [003] 646.691012: 1000 cpu-clock:\n"
    "\t   14645 blend+0x25 (/usr/lib/libm.so)\n"
    "  blend.c:333\n"
    "\n";

static const char events[] = "    load-263     (    260) [002] .....   293.679061: sys_exit: NR 1 = 1\n";

static const char folded[] = "main;blend 12\n";

static const char trace[] =
    "CPU:2 [LOST 15 EVENTS]\n"
    "  100.000001 |   2)    cat-77      |               |  vfs_read(count=1) {\n"
    "  100.000002 |   2)    cat-77      |   0.500 us    |    vfat_hashi [vfat]();\n"
    "  100.000003 |   2)    cat-77      |               |    /* halfway */\n"
    "  100.000004 |   2)    cat-77      |   2.000 us    |  } /* vfs_read = 0x1 */\n";

static const char prose[] = "\nNothing was recorded.\n";
