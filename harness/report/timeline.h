/* A folder's campaigns on one axis of time. Those that ran at once, and the shards of one campaign,
 * make a spell, and the idle time between spells is left out. */
#ifndef ORD_HARNESS_REPORT_TIMELINE_H
#define ORD_HARNESS_REPORT_TIMELINE_H

#include "folder/folder.h"

enum { ORD_TIMELINE_STEPS = 200 };

/* The first two count over all spells. The others are levels, which each spell must earn again. */
typedef enum ord_series { ORD_RUNS, ORD_FOUND, ORD_FIXED, ORD_REACHED, ORD_NUM_SERIES } ord_series;

typedef struct ord_timeline {
    size_t num_spells;   /* 0 if no campaign has left a history. */
    bool ends_in_shards; /* Of several runs at once, ORD_REACHED is the greatest. */
    uint64_t first_ms, latest_ms, end_ms; /* The starts of two spells, and the end of the second. */
    uint64_t busy_ms;
    uint64_t values[ORD_NUM_SERIES][ORD_TIMELINE_STEPS + 1]; /* At even steps of the busy time. */
} ord_timeline;

const ord_timeline *ord_make_timeline(const ord_folder *folder);

#endif
