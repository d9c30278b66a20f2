#pragma once

static const char with_fractions[] = "main;parse 12.5\nmain;render 0.25\n";
static const char pruned_report[] =
    "# Overhead  Symbol\n# ........  ......\n    33.33%  [.] copy\n    33.33%  [.] hash\n";
/// The first call of `walk` began before the trace, so its self time is not known.
static const char cut_trace[] =
    " 0)   1.000 us    |    step();\n"
    " 0)   9.000 us    |  } /* walk */\n"
    " 0)   2.000 us    |  walk();\n";
