/* Counts and times in words, the same in every locale and zone. */
#include "report/page_parts.h"

#include <inttypes.h>
#include <time.h>

const char *ord_grouped(ord_arena *arena, uint64_t count)
{
    return count < 1000
               ? ord_format(arena, "%" PRIu64, count)
               : ord_format(arena, "%s,%03" PRIu64, ord_grouped(arena, count / 1000), count % 1000);
}

const char *ord_duration(ord_arena *arena, double seconds)
{
    return seconds < 10     ? ord_format(arena, "%.1f s", seconds)
           : seconds < 180  ? ord_format(arena, "%.0f s", seconds)
           : seconds < 7200 ? ord_format(arena, "%.0f min", seconds / 60)
                            : ord_format(arena, "%.1f h", seconds / 3600);
}

const char *ord_minute(ord_arena *arena, uint64_t ms)
{
    struct tm t = {0};
    gmtime_r(&(time_t){(time_t)(ms / 1000)}, &t);
    return ord_format(arena, "%04d-%02d-%02d %02d:%02d", t.tm_year + 1900, t.tm_mon + 1, t.tm_mday,
                      t.tm_hour, t.tm_min);
}
