/* Making a campaign's folder small. */
#ifndef ORD_HARNESS_CAMPAIGN_MINIMISE_H
#define ORD_HARNESS_CAMPAIGN_MINIMISE_H

#include "folder/folder.h"
#include "targets/sandbox.h"

typedef struct ord_heap_of_files {
    size_t count, bytes;
} ord_heap_of_files;

typedef struct ord_minimised {
    ord_heap_of_files before, after; /* Of the corpus. */
    size_t dropped_unconfirmed;
} ord_minimised;

/* Keeps the shortest input for each behaviour of the target, and the latest unconfirmed failures.
 * The folder is locked, and `work` is empty. It removes nothing until all has been decided. */
ord_minimised ord_minimise(const ord_folder *folder, const char *work, ord_sandbox sandbox);

#endif
