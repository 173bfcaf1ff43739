/* What ordeal and its MLIR worker share. The worker is a program of its own, and the only one that
 * links MLIR. Its arguments are the descriptors of this memory and of a socket. A byte on the
 * socket asks it to serve the items from `cursor` on, and a byte comes back when it has served
 * them all, or has died on the one at `cursor`. */
#ifndef ORD_HARNESS_WORKER_PROTOCOL_H
#define ORD_HARNESS_WORKER_PROTOCOL_H

#include "system/ending.h"

enum { ORD_WORKER_ITEMS = 1024, ORD_WORKER_BYTES = 256 << 20, ORD_WORKER_FRAMES = 256 };

typedef enum ord_ask {
    ORD_ASK_VERDICT, /* It need not print. */
    ORD_ASK_CUSTOM,  /* Print what is accepted, in custom syntax. */
    ORD_ASK_GENERIC
} ord_ask;

typedef struct ord_worker_text {
    size_t start, length; /* In `bytes`. */
} ord_worker_text;

typedef struct ord_worker_item {
    ord_worker_text input; /* A NUL follows it. */
    ord_ask ask;
    bool is_accepted;
    ord_worker_text log, printed;
} ord_worker_item;

typedef struct ord_worker_area {
    /* Set by the worker before its first byte, which says that it is ready. */
    char version[64];
    char tool[256]; /* The mlir-opt of the same installation. */

    ord_limits limits;
    bool wants_fresh; /* A process that has served nothing. */
    size_t count, cursor, used;
    ord_worker_item items[ORD_WORKER_ITEMS];

    /* After a death; the stack is then on the worker's stderr. */
    ord_ending ending;
    bool is_busy, is_handed_on;
    void *frames[ORD_WORKER_FRAMES];

    char bytes[ORD_WORKER_BYTES];
} ord_worker_area;

#endif
