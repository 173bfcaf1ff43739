/* The importers, on any bytes. */
#include "import/import.h"
#include "models/model.h"
#include "report/codes.h"
#include "system/fatal.h"
#include "text/print.h"

typedef struct reading {
    ord_model_tally *tally;
    ord_buffer told; /* Each graph as printed, and the codes of its failures. */
} reading;

/* Whatever the dump says, its graph is made of sound ops; only its shape can be wrong. */
static void add_verdict(ord_buffer *out, const ord_module *module)
{
    ord_report *report = ord_fatal_report();
    ord_module_append_bare(out, module);
    ord_module_verify(module, ORD_VERIFY_STRICT, report);
    const ord_diagnostic *failure;
    for (size_t i = 0; (failure = ord_report_diagnostic(report, i)); i++) {
        ORD_MODEL_EXPECT(failure->path_length || strcmp(failure->code, ORD_E_ROOT_COUNT) == 0,
                         report, "an imported op is malformed");
        ord_buffer_format(out, "// %s\n", failure->message);
    }
    ord_report_destroy(report);
}

static void take(void *user, ord_module *module)
{
    reading *r = user;
    ord_arena arena = ord_fatal_arena();
    ord_buffer direct = {.arena = &arena}, reread = {.arena = &arena};
    add_verdict(&direct, module);
    ord_report *report = ord_fatal_report();
    ord_module *twin;
    ord_module_parse(ord_model_context(), (ord_source){direct.items, direct.count, 1}, report,
                     &twin);
    ORD_MODEL_EXPECT(twin, report, "a printed graph does not parse");
    add_verdict(&reread, twin);
    ORD_MODEL_EXPECT(ord_span_equal(ord_buffer_span(&direct), ord_buffer_span(&reread)), NULL,
                     "printing changes a graph or its verdict:\n%s", ord_buffer_text(&direct));
    ord_buffer_add(&r->told, direct.items, direct.count);
    r->tally->verdicts++;
    ord_module_destroy(twin);
    ord_report_destroy(report);
    ord_arena_release(&arena);
}

static void warn(void *user, ord_position at, const char *message)
{
    (void)user;
    ORD_MODEL_EXPECT(at.line && at.column && !strchr(message, '\n'), NULL,
                     "a warning has no place, or is not one line: %s", message);
}

typedef struct pieces {
    ord_span rest;
    size_t size;
} pieces;

static ord_span pull(void *source)
{
    pieces *p = source;
    ord_span piece = {p->rest.text, ORD_MIN(p->rest.length, p->size)};
    p->rest = ord_span_from(p->rest, piece.text + piece.length);
    return piece;
}

/* With a `piece_size` it is XML. */
static ord_span read_dump(ord_arena *arena, ord_span text, size_t piece_size,
                          ord_model_tally *tally)
{
    reading r = {tally, {.arena = arena}};
    ord_import import = {ord_model_context(), take, warn, &r, ord_fatal_report()};
    ord_status status = piece_size ? ord_import_igv(&import, pull, &(pieces){text, piece_size})
                                   : ord_import_print_ideal(&import, text);
    ORD_MODEL_EXPECT(ord_report_num_diagnostics(import.report) == (status != ORD_OK), import.report,
                     "a refusal must have one cause, and success none");
    ++*(status == ORD_OK ? &tally->loads : &tally->refused_loads);
    ord_report_destroy(import.report);
    return ord_span_of(ord_buffer_text(&r.told));
}

void ord_model_igv(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    ord_arena arena = ord_fatal_arena();
    ord_span text = {size ? (const char *)data : "", size};
    ord_is_igv(text);
    ord_span whole = read_dump(&arena, text, SIZE_MAX, tally);
    ORD_MODEL_EXPECT(ord_span_equal(whole, read_dump(&arena, text, 4 + size % 61, tally)), NULL,
                     "the graphs hang on the size of the pieces");
    ord_span half = read_dump(&arena, (ord_span){text.text, size / 2}, SIZE_MAX, tally);
    ORD_MODEL_EXPECT(ord_span_starts(whole, half.text), NULL,
                     "a dump that is cut short has a graph that the whole lacks");
    ord_arena_release(&arena);
}

void ord_model_print_ideal(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    ord_arena arena = ord_fatal_arena();
    ord_span text = {size ? (const char *)data : "", size};
    ord_span graphs = read_dump(&arena, text, 0, tally);
    ORD_MODEL_EXPECT(!graphs.length || ord_is_print_ideal(text), NULL,
                     "a log with graphs is not taken for a dump");
    ord_buffer padded = {.arena = &arena};
    ord_buffer_put(&padded, "Some other line\n");
    ord_buffer_add(&padded, text.text, text.length);
    ord_buffer_put(&padded, "\nAnd another");
    ORD_MODEL_EXPECT(ord_span_equal(graphs, read_dump(&arena, ord_buffer_span(&padded), 0, tally)),
                     NULL, "other lines of the log change its graphs");
    ord_arena_release(&arena);
}
