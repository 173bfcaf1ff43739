/* Reading and writing the file:
 *
 *     ordeal-known 1
 *
 *     # A comment.
 *     open crash: SIGNATURE
 *       | A LINE OF ITS REPRODUCER
 *     fixed hang: SIGNATURE
 */
#include "known/known.h"
#include "system/fatal.h"
#include "system/files.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#define MARK "ordeal-known "

enum { KNOWN_FORMAT = 1 };

typedef struct reader {
    ord_known *known;
    size_t line;
    ord_buffer comments, reproducer;
    ord_known_entry *entry; /* The one that a reproducer's line would belong to. */
} reader;

_Noreturn static void refuse(const reader *r, const char *wanted, ord_span got)
{
    ord_die("%s:%zu: wanted %s, got '%s'", r->known->path, r->line, wanted,
            ord_excerpt(r->known->arena, got));
}

static ord_span take(ord_buffer *buffer)
{
    ord_span text = {buffer->items, buffer->count};
    *buffer = (ord_buffer){.arena = buffer->arena};
    return text;
}

static ord_span join(ord_arena *arena, ord_span first, ord_span second)
{
    ord_buffer both = {.arena = arena};
    ord_buffer_add(&both, first.text, first.length);
    ord_buffer_add(&both, second.text, second.length);
    return take(&both);
}

static void end_entry(reader *r)
{
    ord_span reproducer = r->reproducer.count ? ord_buffer_span(&r->reproducer) : (ord_span){0};
    take(&r->reproducer);
    if (r->entry && !r->entry->reproducer.length)
        r->entry->reproducer = reproducer;
}

static void read_version(reader *r, ord_span line)
{
    char *end = NULL;
    const char *text = ord_span_copy(r->known->arena, line).text;
    long format = ord_span_starts(line, MARK) ? strtol(text + strlen(MARK), &end, 10) : 0;
    if (format < 1 || *end)
        refuse(r, "the line '" MARK "1' that opens a file of known findings", line);
    if (format > KNOWN_FORMAT)
        ord_die("%s:%zu: format %ld is from a later version of ordeal", r->known->path, r->line,
                format);
    r->known->opening = take(&r->comments);
}

/* Two branches may each have added it. It is then open if either says so. */
static void read_entry(reader *r, ord_span line)
{
    bool is_fixed = ord_span_starts(line, "fixed ");
    const char *colon = ord_span_find(line, ":");
    if (!colon || !(is_fixed || ord_span_starts(line, "open ")))
        refuse(r, "'open KIND: SIGNATURE' or 'fixed KIND: SIGNATURE'", line);
    ord_span name =
        ord_span_trim(ord_span_from(ord_span_before(line, colon), ord_span_find(line, " ")));
    ord_span signature = ord_span_trim(ord_span_from(line, colon + 1));
    ord_finding_kind kind = ord_finding_kind_named(name);
    if (!kind)
        refuse(r, "a kind of finding, such as crash", name);
    if (signature.length >= sizeof(ord_verdict){0}.signature)
        refuse(r, "a signature as ordeal gives it, which is shorter", signature);
    end_entry(r);
    ord_known_entry *entry = r->entry = ord_known_add(r->known, kind, signature);
    ord_span comments = take(&r->comments);
    entry->comments =
        entry->is_listed ? join(r->known->arena, entry->comments, comments) : comments;
    entry->is_fixed = is_fixed && (!entry->is_listed || entry->is_fixed);
    entry->is_listed = true;
    entry->line = r->line;
}

static void read_lines(reader *r, ord_span rest)
{
    bool has_version = false;
    while (rest.length) {
        ord_span whole = ord_span_line(&rest), line = ord_span_trim(whole);
        r->line++;
        if (ord_span_starts(line, "#")) {
            ord_buffer_add(&r->comments, whole.text, whole.length);
            ord_buffer_char(&r->comments, '\n');
        } else if (ord_span_starts(line, "|") && r->entry) {
            line = ord_span_from(whole, line.text + 1 + ord_span_starts(line, "| "));
            ord_buffer_add(&r->reproducer, line.text, line.length);
            ord_buffer_char(&r->reproducer, '\n');
        } else if (line.length) {
            (has_version ? read_entry : read_version)(r, line);
            has_version = true;
        }
    }
    end_entry(r);
    r->known->ending = take(&r->comments);
}

ord_known *ord_read_known(ord_arena *arena, const char *path, bool is_updated)
{
    if (!path)
        return NULL;
    ord_known *known = ORD_NEW(arena, ord_known, 1);
    *known = (ord_known){arena, path, is_updated, .by_signature = {.arena = arena}};
    const char *folder = dirname(ord_format(arena, "%s", path));
    if (is_updated && access(folder, W_OK) != 0)
        ord_die("cannot write %s: %s", path, strerror(errno));
    if (is_updated && !ord_exists(path))
        return known;
    ord_span text;
    const char *why = ord_read_file(arena, path, &text);
    if (why)
        ord_die("%s: %s%s", path, why, ord_exists(path) ? "" : "; --update-known makes it");
    reader r = {known, .comments = {.arena = arena}, .reproducer = {.arena = arena}};
    read_lines(&r, ord_without_byte_order_mark(text));
    return known;
}

/* One that another entry stands for leaves only its comments. */
static void put_entry(ord_buffer *file, const ord_known_entry *entry)
{
    bool is_fixed =
        !ord_state_is_open(entry->state) && (entry->is_fixed || entry->state == ORD_STATE_FIXED);
    bool is_gone = entry->is_dropped || (entry->successor && !entry->is_fixed);
    ord_buffer_put(file, is_gone && !entry->comments.length ? "" : "\n");
    ord_buffer_add(file, entry->comments.text, entry->comments.length);
    if (is_gone)
        return;
    ord_buffer_format(file, "%s %s: %s\n", is_fixed ? "fixed" : "open",
                      ord_finding_name(entry->kind), entry->now);
    for (ord_span rest = entry->reproducer; rest.length;) {
        ord_span line = ord_span_line(&rest);
        ord_buffer_put(file, line.length ? "  | " : "  |");
        ord_buffer_add(file, line.text, line.length);
        ord_buffer_char(file, '\n');
    }
}

void ord_write_known(const ord_known *known)
{
    ord_buffer file = {.arena = known->arena};
    ord_buffer_add(&file, known->opening.text, known->opening.length);
    ord_buffer_format(&file, MARK "%d\n", KNOWN_FORMAT);
    for (size_t i = 0; i < known->entries.count; i++)
        put_entry(&file, known->entries.items[i]);
    ord_buffer_put(&file, known->ending.length ? "\n" : "");
    ord_buffer_add(&file, known->ending.text, known->ending.length);
    ord_write_file(known->path, ord_buffer_span(&file));
}
