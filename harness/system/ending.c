/* Saying how a run ended. */
#include "system/ending.h"

const char *ord_describe_ending(ord_arena *arena, ord_ending ending, ord_limits limits)
{
    switch (ending.overrun) {
    case ORD_PAST_TIME:
        return ord_format(arena, "was still running after %.3g s", limits.seconds);
    case ORD_PAST_MEMORY:
        return ord_format(arena, "grew past the cap of %zu MB", limits.megabytes);
    case ORD_PAST_OUTPUT:
        return "flooded its output";
    case ORD_CALLED_OFF:
        return "was called off";
    default:
        return ending.signal ? ord_format(arena, "died of signal %d (%s)", ending.signal,
                                          strsignal(ending.signal))
                             : ord_format(arena, "exited with %d", ending.exit_code);
    }
}
