/* Cases as SARIF 2.1.0. GitHub's code scanning opens an alert for every result, whatever its kind,
 * so only a case that fails becomes one. */
#include "output/cases.h"
#include "output/json.h"
#include "output/markup.h"
#include "support/map.h"

#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

/* Services cap the size of an upload. */
enum { MOST_OF_A_LOG = 8 << 10 };

typedef struct writer {
    ord_arena *arena;
    char folder[PATH_MAX]; /* The current one, or empty. */
    bool has_baseline;
    json_t *rules;
    ord_map rule_indices, occurrences;
} writer;

static const char *uri_of(const writer *w, const char *path)
{
    size_t length = strlen(w->folder);
    if (length > 1 && strncmp(path, w->folder, length) == 0 && path[length] == '/')
        path += length + strspn(path + length, "/");
    while (ord_text_starts(path, "./"))
        path += 1 + strspn(path + 1, "/");
    return ORD_JOIN(w->arena, *path == '/' ? "file://" : "", ord_uri_path(w->arena, path));
}

/* Code scanning refuses a result without a file, so the current folder stands in for none. */
static json_t *locations(const writer *w, const ord_case *c)
{
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)ORD_MAX(c->line, 1));
    if (c->line && c->column)
        json_object_set_new(region, "startColumn", json_integer(c->column));
    return json_pack("[{s{s{ss} so}}]", "physicalLocation", "artifactLocation", "uri",
                     c->path ? uri_of(w, c->path) : ".", "region", region);
}

/* In SARIF's messages, {0} is a placeholder and [text](target) is a link. */
static json_t *literal(const writer *w, ord_span text, bool would_link)
{
    ord_buffer out = {.arena = w->arena};
    for (size_t i = 0; i < text.length; i++) {
        char c = text.text[i];
        if (c == '{' || c == '}')
            ord_buffer_char(&out, c);
        else if (would_link && (c == '[' || c == ']' || c == '\\'))
            ord_buffer_char(&out, '\\');
        ord_buffer_add(&out, c ? &c : "?", 1);
    }
    return ord_json_text(ord_buffer_text(&out));
}

static json_t *message_of(const writer *w, const ord_case *c)
{
    const char *text = c->message && *c->message ? c->message : c->name;
    json_t *message = json_pack("{so}", "text", literal(w, ord_span_of(text), strstr(text, "](")));
    if (!c->log.length)
        return message;
    ord_buffer body = {.arena = w->arena}, fenced = {.arena = w->arena};
    ord_buffer_format(&body, "%s\n\n", text);
    for (ord_span rest = c->log; rest.length;) {
        ord_span line = ord_span_line(&rest);
        if (body.count + line.length > MOST_OF_A_LOG) {
            ord_buffer_put(&body, "...\n");
            break;
        }
        ord_buffer_add(&body, line.text, line.length);
        ord_buffer_char(&body, '\n');
    }
    const char *fence = ord_markdown_fence(w->arena, ord_buffer_span(&body), 3);
    ord_buffer_format(&fenced, "%s\n", fence);
    ord_buffer_add(&fenced, body.items, body.count);
    ord_buffer_put(&fenced, fence);
    json_object_set_new(message, "markdown", literal(w, ord_buffer_span(&fenced), false));
    return message;
}

/* Starts at 0. */
static size_t *number_for(ord_map *map, const char *key)
{
    void **number = ord_map_at(map, ord_span_of(key));
    return *number ? *number : (*number = ORD_NEW(map->arena, size_t, 1));
}

static size_t index_of_rule(writer *w, const char *rule)
{
    size_t *place = number_for(&w->rule_indices, rule);
    if (*place)
        return *place - 1;
    ord_span title = ord_span_of(ORD_JOIN(w->arena, "ordeal: ", rule));
    json_array_append_new(
        w->rules,
        json_pack("{so s{so} s{ss} s{ss} s{ss}}", "id", ord_json_text(rule), "shortDescription",
                  "text", literal(w, title, false), "fullDescription", "text",
                  "A rule that the IR breaks, or a way in which a verifier fails on it.", "help",
                  "text",
                  "ordeal's manual explains each diagnostic code in diagnostics.md, and each kind "
                  "of finding in reference/fuzzing.md. A finding's folder holds its reproducer and "
                  "report.",
                  "defaultConfiguration", "level", "error"));
    *place = json_array_size(w->rules);
    return *place - 1;
}

/* Code scanning follows an alert by the second key alone. Left to itself it hashes the lines of the
 * file, and a reproducer's may differ from one night to the next. */
static json_t *fingerprints(writer *w, const char *signature)
{
    const char *hash =
        ord_format(w->arena, "%016" PRIx64 ":%zu", ord_hash(signature, strlen(signature), 0),
                   ++*number_for(&w->occurrences, signature));
    return json_pack("{so ss}", "ordealSignature/v1", ord_json_text(signature),
                     "primaryLocationLineHash", hash);
}

static json_t *result_of(writer *w, const ord_case *c)
{
    bool is_known = c->result == ORD_CASE_KNOWN;
    const char *rule = c->rule ? c->rule : "failure";
    json_t *result =
        json_pack("{so sI ss so so}", "ruleId", ord_json_text(rule), "ruleIndex",
                  (json_int_t)index_of_rule(w, rule), "level", is_known ? "note" : "error",
                  "message", message_of(w, c), "locations", locations(w, c));
    if (c->signature)
        json_object_set_new(result, "partialFingerprints", fingerprints(w, c->signature));
    /* The standard wants these of all results or of none. */
    if (w->has_baseline) {
        json_object_set_new(result, "baselineState", json_string(is_known ? "unchanged" : "new"));
        json_object_set_new(result, "suppressions",
                            is_known ? json_pack("[{ss ss ss}]", "kind", "external", "status",
                                                 "accepted", "justification", "A known finding.")
                                     : json_array());
    }
    return result;
}

void ord_show_cases_as_sarif(ord_arena *arena, ord_cases cases)
{
    writer w = {.arena = arena,
                .rules = json_array(),
                .rule_indices.arena = arena,
                .occurrences.arena = arena};
    if (!getcwd(w.folder, sizeof w.folder))
        w.folder[0] = '\0';
    for (size_t i = 0; i < cases.count; i++)
        w.has_baseline |= cases.items[i].result == ORD_CASE_KNOWN;
    json_t *results = json_array(), *notices = json_array();
    for (size_t i = 0; i < cases.count; i++) {
        const ord_case *c = &cases.items[i];
        if (c->result == ORD_CASE_FAILED || c->result == ORD_CASE_KNOWN)
            json_array_append_new(results, result_of(&w, c));
        else if (c->result == ORD_CASE_SKIPPED)
            json_array_append_new(notices,
                                  json_pack("{ss so so}", "level", "note", "message",
                                            message_of(&w, c), "locations", locations(&w, c)));
    }
    ord_json_print_line(json_pack("{ss ss s[{s{s{ss ss so}} s[{sb so}] ss so}]}", "$schema", SCHEMA,
                                  "version", "2.1.0", "runs", "tool", "driver", "name", "ordeal",
                                  "version", ORD_VERSION, "rules", w.rules, "invocations",
                                  "executionSuccessful", true, "toolExecutionNotifications",
                                  notices, "columnKind", "unicodeCodePoints", "results", results));
}
