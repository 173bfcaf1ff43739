/* The node classes of HotSpot's C2. The set is open: a class that is not listed is data. */
#ifndef ORD_IDEAL_CLASSES_H
#define ORD_IDEAL_CLASSES_H

#include "support/buffer.h"

enum {
    ORD_C2_CONTROL = 1 << 0, /* For a plain projection, the graph decides. */
    /* Families. */
    ORD_C2_REGION = 1 << 1,
    ORD_C2_LOOP = 1 << 2, /* Within it: input 1 is the entry, and input 2 the back edge. */
    ORD_C2_START = 1 << 3,
    ORD_C2_IF = 1 << 4,
    ORD_C2_TABLE = 1 << 5,
    ORD_C2_SAFEPOINT = 1 << 6,
    ORD_C2_BRANCH_PROJECTION = 1 << 7,
    /* Single classes that are asked about at many nodes. */
    ORD_C2_ROOT = 1 << 8,
    ORD_C2_NEVER_BRANCH = 1 << 9,
    ORD_C2_PROJ = 1 << 10,
    ORD_C2_PARM = 1 << 11,
    ORD_C2_PHI = 1 << 12,
    ORD_C2_TOP = 1 << 13,
    ORD_C2_MULTI_BRANCH = ORD_C2_IF | ORD_C2_TABLE | ORD_C2_NEVER_BRANCH
};

typedef struct ord_c2_class {
    const char *name;
    uint32_t marks;
} ord_c2_class;

/* The listed ones, by name. */
extern const ord_c2_class ord_c2_classes[];
extern const size_t ord_num_c2_classes;

/* 0 for a class that is not listed. */
uint32_t ord_c2_marks(const char *class_name);
/* Is it one of C2's own data classes, as opposed to a class that ordeal has not heard of? */
bool ord_c2_is_data(const char *class_name);

#endif
