/* From paths to parsed modules, through the converter where they need it. */
#ifndef ORD_HARNESS_INPUT_LOAD_H
#define ORD_HARNESS_INPUT_LOAD_H

#include "input/source_file.h"
#include "system/fatal.h"
#include "text/written.h"

typedef struct ord_input {
    const ord_source_file *file;
    size_t index;
    ord_source source; /* Without text for a graph of a dump. */
    ord_status status;
    ord_module *module; /* NULL unless the status is ORD_OK. */
    ord_report *report;
    ord_written_names names; /* If the loader keeps them. Bytecode and dumps have none. */
} ord_input;

typedef struct ord_loader {
    const ord_context *context;
    ord_converter converter;
    /* Positions matter more than the `loc(...)` that custom syntax spells out, which hide them. */
    bool for_diagnostics;
    /* Called for every module in order, parsed or not. What it is given lasts for the call. */
    ord_exit (*visit)(void *user, const ord_input *input);
    void *user;
    bool keeps_names;
} ord_loader;

/* Returns the worst that happened. A file that cannot be read stops no other. */
ord_exit ord_load(ord_loader *loader, ord_paths paths);

ord_exit ord_exit_for(ord_status status);

#endif
