/* HotSpot lists a method's bytecodes with its strings raw, which need not be XML, or even UTF-8.
 * Nothing reads them, so this filter makes them blank. Every other byte keeps its place. */
#ifndef ORD_IMPORT_BYTECODES_H
#define ORD_IMPORT_BYTECODES_H

#include "import/import.h"

/* Set the first two. */
typedef struct ord_bytecode_filter {
    ord_pull_fn *pull;
    void *source;
    ord_span rest;
    bool is_inside;
    size_t matched; /* Bytes of the tag that is awaited. Those of an end tag are held back. */
    char blanks[1024];
} ord_bytecode_filter;

ord_pull_fn ord_pull_without_bytecodes;

#endif
