/* Running the importers on files. */
#include "input/dumps.h"
#include "ideal/ideal.h"
#include "import/import.h"
#include "system/fatal.h"
#include "text/print.h"

typedef struct reading {
    const ord_source_file *file;
    ord_take_graph_fn *take;
    void *user;
    bool has_begun;
} reading;

static void take(void *user, ord_module *module)
{
    const reading *r = user;
    r->take(r->user, module);
}

static void warn(void *user, ord_position at, const char *message)
{
    const reading *r = user;
    ord_complain("%s:%u:%u: warning: %s", r->file->path, (unsigned)at.line, (unsigned)at.column,
                 message);
}

static ord_span pull(void *source)
{
    reading *r = source;
    ord_stream *stream = r->file->xml;
    if (r->has_begun)
        ord_stream_advance(stream);
    r->has_begun = true;
    return (ord_span){stream->piece.items, stream->piece.count};
}

ord_status ord_read_dump(const ord_source_file *file, const ord_context *context,
                         ord_report *report, ord_take_graph_fn *take_graph, void *user)
{
    reading r = {file, take_graph, user, false};
    ord_import import = {context, take, warn, &r, report};
    ord_status status =
        file->xml ? ord_import_igv(&import, pull, &r) : ord_import_print_ideal(&import, file->text);
    const char *trouble = file->xml ? file->xml->trouble : NULL;
    if (file->xml)
        ord_stream_close(file->xml);
    if (!trouble && status != ORD_NO_MEMORY)
        return status;
    ord_complain("%s: %s", file->path, trouble ? trouble : "out of memory");
    ord_report_clear(report);
    return ORD_NO_MEMORY;
}

typedef struct printing {
    ord_arena *arena;
    ord_source_file *file;
} printing;

static void print_graph(void *user, ord_module *module)
{
    const printing *p = user;
    ord_arena scratch = ord_fatal_arena();
    ord_buffer text = {.arena = &scratch};
    if (!ord_ideal_flag(ord_ideal_sole_graph(module), "mach"))
        ord_module_append_bare(&text, module);
    ord_span kept = ord_span_copy(p->arena, ord_buffer_span(&text));
    ORD_PUSH(p->arena, p->file->modules,
             (ord_source){kept.text, kept.length, module->root->at.line});
    ord_arena_release(&scratch);
}

bool ord_print_dump(ord_arena *arena, ord_source_file *file)
{
    ord_context *context = ord_context_create();
    if (!context)
        ord_die("out of memory");
    ord_report *report = ord_fatal_report();
    ord_status status = ord_read_dump(file, context, report, print_graph, &(printing){arena, file});
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (fault)
        ord_complain("%s:%u:%u: %s", file->path, (unsigned)fault->at.line,
                     (unsigned)fault->at.column, fault->message);
    ord_report_destroy(report);
    ord_context_destroy(context);
    file->text = (ord_span){0};
    return status == ORD_OK;
}
