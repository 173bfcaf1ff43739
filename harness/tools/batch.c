/* Many modules in one run of an external tool, and finding the one on which it dies.
 *
 * A split batch has a marker between modules, and the tool takes each as a file of its own. A
 * packed batch nests them in one module, which is ten times as fast, but gives only verdicts, and
 * a syntax error ends it. */
#include "input/messages.h"
#include "system/process.h"
#include "text/split.h"
#include "tools/drivers.h"

enum { MOST_IN_BATCH = 1024, MOST_BATCH_BYTES = 4 << 20, SUSPECTS = 3 };

typedef ORD_VEC(ord_query *) query_list;

typedef struct batch {
    ord_query **queries;
    size_t count;
    bool is_packed, lacks_end;
    uint32_t *first_lines; /* One more than there are queries. */
    ord_span input;
    ord_message *errors; /* Each query's first, if it has a severity. */
    size_t reached;      /* One past the last query with an error. */
    bool has_stray_error, saw_end;
} batch;

static void settle(const ord_asking *a, ord_query **queries, size_t count, bool is_packed);

static void join(ord_arena *arena, batch *b)
{
    ord_buffer input = {.arena = arena};
    b->first_lines = ORD_NEW(arena, uint32_t, b->count + 1);
    uint32_t line = 1;
    for (size_t i = 0; i < b->count; i++) {
        ord_span text = b->queries[i]->text;
        bool ends_line = !text.length || text.text[text.length - 1] == '\n';
        const char *opening = b->is_packed ? "\"builtin.module\"() ({\n"
                              : i          ? ORD_SPLIT_MARKER "\n"
                                           : "";
        ord_buffer_put(&input, opening);
        b->first_lines[i] = line += *opening != '\0';
        ord_append_defused(&input, text);
        ord_buffer_put(&input, ends_line ? "" : "\n");
        ord_buffer_put(&input, b->is_packed ? "}) : () -> ()\n" : "");
        line += ord_count_lines(text) + b->is_packed;
    }
    /* Its error shows that the tool has parsed and verified all that came before. */
    ord_buffer_put(&input, b->is_packed && !b->lacks_end ? ORD_INVALID_MODULE : "");
    b->first_lines[b->count] = b->is_packed ? line : UINT32_MAX;
    b->input = ord_buffer_span(&input);
}

static void share_errors(ord_arena *arena, batch *b, ord_span log)
{
    b->errors = ORD_NEW(arena, ord_message, b->count + 1);
    ord_message error;
    for (size_t at = 0; ord_next_error(&log, &error);) {
        b->has_stray_error |= !error.input_line;
        if (!error.input_line)
            continue;
        while (at && b->first_lines[at] > error.input_line)
            at--;
        while (at < b->count && b->first_lines[at + 1] <= error.input_line)
            at++;
        if (!b->errors[at].severity)
            b->errors[at] = error;
        b->reached = ORD_MAX(b->reached, ORD_MIN(at + 1, b->count));
    }
    b->saw_end = b->errors[b->count].severity;
}

static void reply(const batch *b, size_t i, bool is_accepted)
{
    ord_query *query = b->queries[i];
    const ord_message *error = &b->errors[i];
    bool has_line = !is_accepted && error->severity && error->input_line >= b->first_lines[i];
    query->reply = is_accepted ? ORD_ACCEPTED : ORD_REJECTED;
    query->error = !is_accepted && error->severity ? error->text : ord_span_of("");
    query->is_syntax_error = !is_accepted && error->is_of_syntax;
    query->error_line = has_line ? error->input_line - b->first_lines[i] + 1 : 0;
    query->error_column = has_line ? error->at.column : 0;
}

/* An accepted module is printed, and between modules the tool prints a marker. */
static bool share_output(const batch *b, ord_span output)
{
    ord_splitter splitter = {.rest = output};
    size_t count = 0;
    for (ord_source module; ord_split_next(&splitter, &module); count++)
        if (count < b->count)
            b->queries[count]->printed = ord_span_trim((ord_span){module.text, module.length});
    for (size_t i = 0; count == b->count && i < count; i++)
        reply(b, i, b->queries[i]->printed.length);
    return count == b->count;
}

static void halve(const ord_asking *a, ord_query **queries, size_t count, bool is_packed)
{
    settle(a, queries, count / 2, is_packed);
    settle(a, queries + count / 2, count - count / 2, is_packed);
}

static bool is_accounted_for(const batch *b)
{
    for (size_t i = 0; i < b->count; i++)
        if (b->queries[i]->reply == ORD_DIED || b->queries[i]->reply == ORD_UNANSWERED)
            return true;
    return false;
}

/* The errors in the log show how far the tool got, and the culprit is mostly next. */
static void follow_log(const ord_asking *a, const batch *b)
{
    size_t next = b->reached, last = next ? next - 1 : 0;
    bool is_found = false;
    for (size_t tried = 0; !is_found && tried < SUSPECTS && next < b->count; tried++) {
        settle(a, &b->queries[next], 1, false);
        is_found = b->queries[next++]->reply == ORD_DIED;
    }
    (is_found ? settle : halve)(a, b->queries + next, b->count - next, b->is_packed);
    if (!b->reached)
        return;
    /* What came before was survived, if the death is accounted for. */
    for (size_t i = b->reached; i < b->count; i++)
        is_found |= b->queries[i]->reply == ORD_DIED;
    bool is_log_enough = is_found && b->queries[0]->ask == ORD_ASK_VERDICT && !b->has_stray_error;
    for (size_t i = 0; is_log_enough && i <= last; i++)
        reply(b, i, !b->errors[i].severity);
    if (!is_log_enough) {
        settle(a, &b->queries[last], 1, false);
        settle(a, b->queries, last, b->is_packed);
    }
}

static void find_culprit(const ord_asking *a, const batch *b, const ord_death *death)
{
    /* The log is no guide if the tool went on after its report, or was still parsing a pack. */
    bool went_on =
        !death->ending.signal && !death->ending.overrun && !ord_span_find(death->log, "==ABORTING");
    bool was_parsing = b->is_packed && (!b->reached || b->errors[b->reached - 1].is_of_syntax);
    if (went_on || was_parsing || b->saw_end || b->reached == b->count)
        halve(a, b->queries, b->count, b->is_packed);
    else
        follow_log(a, b);
    if (!is_accounted_for(b) && !death->ending.overrun && !a->tool->stray) {
        ord_query *stray = ORD_NEW(a->arena, ord_query, 1);
        stray->text = b->input;
        ord_reply_with_death(stray, a->arena, death);
        a->tool->stray = stray;
    }
}

/* Returns false if a syntax error has ended a packed batch, which is then left unanswered. */
static bool attempt(const ord_asking *a, batch *b)
{
    ord_tool *tool = a->tool;
    double *each = &tool->seconds_each[b->is_packed];
    join(a->arena, b);
    const char *line = ord_command_line(a, b->queries[0]->ask, b->is_packed ? "" : ORD_SPLIT_FLAG);
    ord_death death;
    ord_shell_result result =
        ord_command_run(a, line, b->input, 4 * *each * (double)b->count, &death);
    if (result.ending.overrun == ORD_CALLED_OFF)
        return true;
    share_errors(a->arena, b, result.err);
    if (ord_has_died(&death)) {
        double before = tool->seconds_on_deaths, started = ord_seconds() - result.seconds;
        find_culprit(a, b, &death);
        tool->seconds_on_deaths =
            before + ORD_MAX(0, ord_seconds() - started - *each * (double)b->count);
        return true;
    }
    if (b->is_packed && (!b->saw_end || b->has_stray_error))
        return false;
    *each += (ORD_MAX(result.seconds - tool->facts.startup, 0) / (double)b->count - *each) / 4;
    for (size_t i = 0; b->is_packed && i < b->count; i++)
        reply(b, i, !b->errors[i].severity);
    if (!b->is_packed && !share_output(b, result.out))
        halve(a, b->queries, b->count, false);
    return true;
}

static void swap(ord_query **a, ord_query **b)
{
    ord_query *kept = *a;
    *a = *b;
    *b = kept;
}

/* Returns how many are left unanswered, which it has moved to the front. After them come those that
 * are known to parse, and then those that the tool has not reached. */
static size_t settle_packed(const ord_asking *a, ord_query **queries, size_t count)
{
    const ord_tool *tool = a->tool;
    size_t broken = 0, parsed = 0;
    while (count - parsed > 1 && ord_goes_on(a->manner->watch)) {
        batch b = {queries + parsed, count - parsed, .is_packed = true};
        if (attempt(a, &b)) {
            count = parsed;
            break;
        }
        if (!b.reached || b.saw_end)
            return count;
        parsed += b.reached;
        swap(&queries[parsed - 1], &queries[broken++]);
        /* Each break costs a start of the tool. */
        if ((double)broken > 2 + (double)parsed * tool->seconds_each[0] / tool->facts.startup)
            return count;
    }
    batch rest = {queries + broken, count - broken, .is_packed = true};
    return rest.count > 1 && ord_goes_on(a->manner->watch) && attempt(a, &rest) ? broken : count;
}

static void settle(const ord_asking *a, ord_query **queries, size_t count, bool is_packed)
{
    count = is_packed ? settle_packed(a, queries, count) : count;
    if (count > 1 && a->tool->facts.splits && ord_goes_on(a->manner->watch))
        attempt(a, &(batch){queries, count, .is_packed = false});
    else
        for (size_t i = 0; i < count && ord_goes_on(a->manner->watch); i++)
            ord_command_ask_alone(a, ord_command_line(a, queries[i]->ask, ""), queries[i]);
}

bool ord_can_nest(ord_span text)
{
    return !ord_span_starts(text, "#") && !ord_span_starts(text, "!") &&
           !ord_span_find(text, "\n#") && !ord_span_find(text, "\n!") &&
           !ord_span_find(text, "{-#");
}

/* A verifier may fail without a word, which in a pack looks like acceptance. So those that seem
 * accepted go in a pack of their own, whose exit status tells. */
static void confirm_accepted(const ord_asking *a, ord_query **queries, size_t count)
{
    query_list accepted = {0};
    for (size_t i = 0; i < count; i++)
        if (queries[i]->reply == ORD_ACCEPTED)
            ORD_PUSH(a->arena, accepted, queries[i]);
    if (!accepted.count)
        return;
    batch b = {accepted.items, accepted.count, .is_packed = true, .lacks_end = true};
    join(a->arena, &b);
    /* The custom printers have crashes of their own. */
    ord_ask ask = a->tool->facts.prints_generic ? ORD_ASK_GENERIC : ORD_ASK_VERDICT;
    ord_death death;
    ord_shell_result result =
        ord_command_run(a, ord_command_line(a, ask, ""), b.input,
                        4 * a->tool->seconds_each[0] * (double)b.count, &death);
    if (ord_is_clean(result.ending))
        return;
    for (size_t i = 0; i < accepted.count; i++)
        accepted.items[i]->reply = ORD_UNANSWERED;
    settle(a, accepted.items, accepted.count, false);
}

void ord_command_ask(const ord_asking *a, ord_query *queries, size_t count)
{
    enum { PACKED = ORD_ASK_GENERIC + 1, LANES };
    query_list lanes[LANES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        ord_query *query = &queries[i];
        bool packs = a->tool->facts.packs && query->may_pack && query->ask == ORD_ASK_VERDICT &&
                     ord_can_nest(query->text);
        if (query->reply == ORD_UNANSWERED)
            ORD_PUSH(a->arena, lanes[packs ? PACKED : query->ask], query);
    }
    size_t most = a->manner->is_alone ? 1 : MOST_IN_BATCH;
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t first = 0, end = 0; first < lanes[lane].count; first = end) {
            for (size_t bytes = 0;
                 end < lanes[lane].count && end - first < most && bytes < MOST_BATCH_BYTES; end++)
                bytes += lanes[lane].items[end]->text.length;
            settle(a, lanes[lane].items + first, end - first, lane == PACKED);
            if (lane == PACKED && end - first > 1)
                confirm_accepted(a, lanes[lane].items + first, end - first);
        }
}

/* After each text comes an invalid module, whose error shows that the text was survived. */
size_t ord_tool_count_survived(ord_tool *tool, const ord_manner *manner, ord_arena *arena,
                               const ord_span *texts, size_t count, ord_query *death)
{
    ord_asking a = {tool, manner, arena};
    ord_query *queries = ORD_NEW(arena, ord_query, 2 * count);
    batch b = {ORD_NEW(arena, ord_query *, 2 * count), 2 * count, .is_packed = false};
    for (size_t i = 0; i < b.count; i++) {
        queries[i].text = i % 2 ? ord_span_of(ORD_INVALID_MODULE) : texts[i / 2];
        b.queries[i] = &queries[i];
    }
    join(arena, &b);
    ord_death ending;
    ord_shell_result result =
        ord_command_run(&a, ord_command_line(&a, ORD_ASK_VERDICT, ORD_SPLIT_FLAG), b.input,
                        4 * tool->seconds_each[0] * (double)b.count, &ending);
    *death = (ord_query){0};
    if (result.ending.overrun == ORD_CALLED_OFF)
        return 0;
    if (!ord_has_died(&ending))
        return count;
    share_errors(arena, &b, result.err);
    ord_reply_with_death(death, arena, &ending);
    return ORD_MIN(b.reached / 2, count - 1);
}
