/* Cases as JUnit XML, in the dialect of Jenkins's junit-10.xsd. */
#include "output/cases.h"
#include "output/markup.h"

#include <stdio.h>

/* Readers refuse very long texts, and many diagnostics may quote one long line. */
enum { MOST_OF_A_LOG = 16 << 10 };

static bool is_skipped(const ord_case *c)
{
    return c->result == ORD_CASE_KNOWN || c->result == ORD_CASE_SKIPPED;
}

static void put_attribute(ord_buffer *out, const char *name, const char *value)
{
    if (value)
        ord_put_markup(out, ORD_JOIN(out->arena, " ", name, "=\""), ord_span_of(value), "\"");
}

/* The schema has no attributes for a place, so it opens the text. */
static ord_span account(ord_arena *arena, const ord_case *c)
{
    ord_buffer text = {.arena = arena};
    if (c->path && c->result != ORD_CASE_PASSED && !ord_span_starts(c->log, c->path)) {
        ord_buffer_put(&text, c->path);
        if (c->line)
            ord_buffer_format(&text, c->column ? ":%u:%u" : ":%u", c->line, c->column);
        ord_buffer_char(&text, '\n');
    }
    if (c->signature)
        ord_buffer_format(&text, "signature: %s\n", c->signature);
    ord_buffer_add(&text, c->log.text, ORD_MIN(c->log.length, MOST_OF_A_LOG));
    if (c->log.length > MOST_OF_A_LOG)
        ord_buffer_put(&text, "\n...\n");
    return ord_buffer_span(&text);
}

static void put_case(ord_buffer *out, const ord_case *c)
{
    ord_span text = account(out->arena, c);
    ord_buffer_put(out, "    <testcase");
    put_attribute(out, "classname", c->suite);
    put_attribute(out, "name", c->name);
    ord_buffer_char(out, '>');
    if (c->result == ORD_CASE_FAILED) {
        ord_buffer_put(out, "<failure");
        put_attribute(out, "type", c->rule);
        put_attribute(out, "message", c->message);
        ord_put_markup(out, ">", text, "</failure>");
    } else if (is_skipped(c)) {
        ord_buffer_put(out, "<skipped");
        put_attribute(out, "message", c->message);
        ord_put_markup(out, ">", text, "</skipped>");
    } else if (c->result == ORD_CASE_FIXED || text.length) {
        ord_put_markup(out, c->result == ORD_CASE_FIXED ? "<system-out>fixed\n" : "<system-out>",
                       text, "</system-out>");
    }
    ord_buffer_put(out, "</testcase>\n");
}

static size_t count_failures(const ord_case *cases, size_t count)
{
    size_t failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += cases[i].result == ORD_CASE_FAILED;
    return failures;
}

static void put_suite(ord_buffer *out, const char *name, const ord_case *cases, size_t count)
{
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++)
        skipped += is_skipped(&cases[i]);
    ord_buffer_put(out, "  <testsuite");
    put_attribute(out, "name", name);
    ord_buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n", count,
                      count_failures(cases, count), skipped);
    for (size_t i = 0; i < count; i++)
        put_case(out, &cases[i]);
    ord_buffer_put(out, "  </testsuite>\n");
}

void ord_show_cases_as_junit(ord_arena *arena, ord_cases cases)
{
    ord_buffer out = {.arena = arena};
    ord_buffer_format(&out,
                      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                      "<testsuites name=\"ordeal\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                      cases.count, count_failures(cases.items, cases.count));
    /* Some readers refuse a report without a suite. */
    if (!cases.count)
        put_suite(&out, "ordeal", NULL, 0);
    for (size_t first = 0, end = 0; first < cases.count; first = end) {
        const char *suite = cases.items[first].suite;
        while (end < cases.count && ord_text_is(cases.items[end].suite, suite))
            end++;
        put_suite(&out, suite, cases.items + first, end - first);
    }
    ord_buffer_put(&out, "</testsuites>\n");
    fwrite(out.items, 1, out.count, stdout);
}
