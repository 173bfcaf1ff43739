/* Reading the graph dumps of HotSpot's C2 as modules of the ideal dialect. This is a library of its
 * own, so that only those who import need Expat. */
#ifndef ORD_IMPORT_IMPORT_H
#define ORD_IMPORT_IMPORT_H

#include "ir/ir.h"

typedef struct ord_import {
    const ord_context *context;
    /* Each graph is a module, whose positions are in the dump. It lasts for the call. */
    void (*take)(void *user, ord_module *module);
    /* Of what is passed over or guessed. It changes no status. */
    void (*warn)(void *user, ord_position at, const char *message);
    void *user;
    /* Unless the result is ORD_OK or ORD_NO_MEMORY, this gets the fault that ended the reading. */
    ord_report *report;
} ord_import;

/* ---- igv.c: -XX:PrintIdealGraphFile ---- */

/* Do these first bytes of a file, in any encoding, open a `graphDocument`? */
bool ord_is_igv(ord_span head);

/* Gives the file's next bytes, which last until the next call; none at its end. */
typedef ord_span ord_pull_fn(void *source);
/* Holds one graph at a time, and for each open difference group what it has read. */
ord_status ord_import_igv(const ord_import *import, ord_pull_fn *pull, void *source);

/* ---- print_ideal.c: -XX:+PrintIdeal ---- */

/* Does some line of the text show a node? */
bool ord_is_print_ideal(ord_span text);
ord_status ord_import_print_ideal(const ord_import *import, ord_span text);

#endif
