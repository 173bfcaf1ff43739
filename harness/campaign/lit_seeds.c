/* Seeds for a real verifier, from lit tests as they are. Each module is converted through the
 * target, and what cannot be used is put down with its reason. */
#include "campaign/campaign.h"
#include "input/messages.h"
#include "output/text.h"
#include "text/lexer.h"

#include <stdio.h>

/* Each slice of a module costs a reading of the whole. */
enum { LARGEST_SEED = 4 << 20, MODULES_AT_ONCE = 512 };

typedef enum fate {
    UNCONVERTED,
    UNCHECKED,
    ACCEPTED,
    REFUSED,
    BLANK,
    /* The rest are of no use. */
    KILLS,
    LACKS_DIALECT,
    NEEDS_FLAGS,
    EXPECTS_ERROR,
    UNREADABLE,
    TOO_LARGE,
    NO_TIME,
    NUM_FATES
} fate;

static const char *const reasons[NUM_FATES] = {
    [KILLS] = "it crashes the target",
    [LACKS_DIALECT] = "the target lacks its dialect",
    [NEEDS_FLAGS] = "it needs a flag of its RUN line, which --target can be given",
    [EXPECTS_ERROR] = "it is wrong on purpose, in a way that cannot be converted",
    [UNREADABLE] = "it could not be converted",
    [TOO_LARGE] = "it is larger than 4 MiB",
    [NO_TIME] = "the campaign ended before it was read"};

typedef struct entry {
    fate fate;
    ord_span error;
} entry;

typedef struct taking {
    ord_campaign *campaign;
    ord_inputs *inputs;
    ORD_VEC(entry) entries;
    const char *activity;
    double share; /* Of the campaign, at which this stage gives up. */
} taking;

static bool show_and_go_on(void *user)
{
    const taking *t = user;
    ord_show_progress(t->campaign, t->activity);
    return !ord_campaign_is_over(t->campaign) && ord_campaign_progress(t->campaign) < t->share;
}

/* Prints it anew, with its aliases expanded, so that it can be packed. */
static bool take_generic(const taking *t, ord_trial *trial, ord_span text)
{
    const ord_campaign *c = t->campaign;
    ord_buffer printed = {.arena = c->arena};
    ord_slicing whole = {.breadth = ORD_WHOLE_MODULE,
                         .folds_properties = c->sandbox.tool->facts.lacks_properties};
    if (ord_slice_module(&(ord_request){.context = c->context, .parent = text}, whole, &printed) !=
        ORD_MUTANT_MADE)
        return false;
    trial->text = ord_buffer_span(&printed);
    return true;
}

static void sort_out(taking *t)
{
    for (size_t i = t->entries.count; i < t->inputs->trials.count; i++) {
        ord_trial *trial = &t->inputs->trials.items[i];
        ord_source source = {trial->text.text, trial->text.length, 1};
        ORD_PUSH(t->campaign->arena, t->entries,
                 (entry){ord_lexer_start(source).token.kind == ORD_TOKEN_END ? BLANK
                         : trial->text.length > LARGEST_SEED                 ? TOO_LARGE
                         : take_generic(t, trial, trial->text)               ? UNCHECKED
                                                                             : UNCONVERTED,
                         .error = ord_span_of("")});
    }
}

static void take_answer(taking *t, size_t at, const ord_query *query, bool is_final)
{
    entry *e = &t->entries.items[at];
    if (query->reply == ORD_DIED) {
        /* In haste, what is only large looks like a hang. */
        if (query->verdict->kind != ORD_HANG)
            *e = (entry){KILLS,
                         ord_span_copy(t->campaign->arena, ord_span_of(query->verdict->detail))};
        ord_file_sighting(t->campaign, query->text, query->verdict, query->log);
    } else if (query->reply == ORD_REJECTED) {
        *e = (entry){e->fate == UNCHECKED ? REFUSED : UNCONVERTED,
                     ord_span_copy(t->campaign->arena, query->error)};
    } else if (query->reply == ORD_ACCEPTED &&
               (e->fate == UNCHECKED ||
                take_generic(t, &t->inputs->trials.items[at], query->printed))) {
        e->fate = is_final ? ACCEPTED : UNCHECKED;
    }
}

/* Asks about every module of that fate. */
static void ask(taking *t, ord_tool *tool, fate which)
{
    ord_manner manner = {t->campaign->plan.limits, .is_hasty = true, .spares_symbols = true,
                         .watch = {show_and_go_on, t}};
    for (size_t next = 0; next < t->entries.count && show_and_go_on(t);) {
        ord_arena arena = ord_fatal_arena();
        ord_query queries[MODULES_AT_ONCE];
        size_t places[MODULES_AT_ONCE], count = 0;
        for (; next < t->entries.count && count < MODULES_AT_ONCE; next++) {
            if (t->entries.items[next].fate != which)
                continue;
            places[count] = next;
            queries[count++] = (ord_query){t->inputs->trials.items[next].text,
                                           which == UNCHECKED ? ORD_ASK_VERDICT : ORD_ASK_GENERIC,
                                           .may_pack = which == UNCHECKED};
        }
        ord_tool_ask(tool, &manner, &arena, queries, count);
        ord_save_stray(t->campaign, tool);
        for (size_t i = 0; i < count; i++) {
            /* The worker's context remembers the named types of other modules. */
            if (!tool->command && queries[i].reply == ORD_REJECTED &&
                !ord_span_find(queries[i].text, "expected-error"))
                ord_tool_ask(tool, &(ord_manner){manner.limits, .is_alone = true, .is_hasty = true},
                             &arena, &queries[i], 1);
            take_answer(t, places[i], &queries[i], tool == t->campaign->sandbox.tool);
        }
        ord_arena_release(&arena);
    }
}

/* The flags of a RUN line that change how the file is read. */
static bool needs_flags(const taking *t, size_t at)
{
    static const char *const flags[] = {"-irdl-file", "-load-dialect-plugin", "-no-implicit-module",
                                        "-split-input-file=", "-input-split-marker"};
    ord_span head = t->inputs->origins.items[at].file_text;
    head.length = ORD_MIN(head.length, 4096);
    for (size_t i = 0; i < ORD_COUNT(flags); i++)
        if (ord_span_find(head, flags[i]) && !strstr(t->campaign->plan.target, flags[i]))
            return true;
    return false;
}

static fate find_reason(const taking *t, size_t at)
{
    ord_span error = t->entries.items[at].error;
    if (needs_flags(t, at))
        return NEEDS_FLAGS;
    if (ord_span_find(error, "not found for custom op") ||
        ord_span_find(error, "unregistered dialect"))
        return LACKS_DIALECT;
    return ord_span_find(t->inputs->trials.items[at].text, "expected-error") ? EXPECTS_ERROR
                                                                             : UNREADABLE;
}

/* The converter can switch the verifier off, and so reads what is invalid. Its crashes do not
 * count. */
static void convert_the_rest(taking *t)
{
    ord_campaign *c = t->campaign;
    ORD_VEC(ord_conversion) items = {0};
    ORD_VEC(size_t) places = {0};
    for (size_t i = 0; i < t->entries.count; i++) {
        ord_span text = t->inputs->trials.items[i].text;
        if (t->entries.items[i].fate != UNCONVERTED)
            continue;
        ORD_PUSH(c->arena, items, (ord_conversion){.source = {text.text, text.length, 1}});
        ORD_PUSH(c->arena, places, i);
    }
    t->inputs->converter.watch = (ord_watch){show_and_go_on, t};
    ord_convert(&t->inputs->converter, c->arena, items.items, items.count, false);
    if (items.count && !c->plan.convert_with && !ord_tool_converter(c->sandbox.tool) &&
        t->inputs->converter.command)
        ord_complain("the target cannot convert custom syntax%s, so `%s` does; if that lacks your "
                     "dialect, give --convert-with",
                     c->sandbox.tool->facts.has_passes ? " without its passes" : "",
                     t->inputs->converter.command);
    for (size_t i = 0; i < items.count; i++) {
        const ord_conversion *item = &items.items[i];
        entry *e = &t->entries.items[places.items[i]];
        ord_trial *trial = &t->inputs->trials.items[places.items[i]];
        if (item->result == ORD_CONVERTED && take_generic(t, trial, item->text)) {
            e->fate = UNCHECKED;
            continue;
        }
        if (!e->error.length)
            e->error = item->result == ORD_CONVERTED
                           ? ord_span_of("ordeal cannot read its generic form")
                       : item->result == ORD_CONVERTER_MISSING
                           ? ord_span_of("no tool prints it in generic syntax; give --convert-with")
                           : item->text;
        e->fate = t->inputs->converter.cannot_start && ord_campaign_is_over(c)
                      ? NO_TIME
                      : find_reason(t, places.items[i]);
        if (e->fate == EXPECTS_ERROR && trial->text.length <= ORD_LARGEST_PARENT)
            ORD_PUSH(c->arena, c->texts, trial->text);
    }
}

static size_t count_fate(const taking *t, size_t end, fate which, size_t *first)
{
    size_t count = 0;
    for (size_t i = end; i-- > 0;)
        if (t->entries.items[i].fate == which) {
            count++;
            *first = i;
        }
    return count;
}

static const char *place_of(const taking *t, size_t at)
{
    ord_origin origin = t->inputs->origins.items[at];
    ord_span error = t->entries.items[at].error;
    return ord_format(t->campaign->arena, "%s:%u%s%s", origin.path, (unsigned)origin.line,
                      error.length ? ": " : "", ord_excerpt(t->campaign->arena, error));
}

/* Returns how many of the user's modules are usable. */
static size_t tell(const taking *t)
{
    ord_campaign *c = t->campaign;
    size_t counts[NUM_FATES], firsts[NUM_FATES];
    for (fate each = 0; each < NUM_FATES; each++)
        counts[each] = count_fate(t, c->num_given, each, &firsts[each]);
    size_t usable = counts[UNCHECKED] + counts[ACCEPTED] + counts[REFUSED];
    size_t total = c->num_given - counts[BLANK];
    c->seeds_note = ord_format(
        c->arena, "%zu of %s usable (the target accepts %zu and refuses %zu%s)%s", usable,
        ord_plural(c->arena, total, "module"), counts[ACCEPTED], counts[REFUSED],
        counts[UNCHECKED] ? ord_format(c->arena, "; %zu not checked in time", counts[UNCHECKED])
                          : "",
        usable < total ? "; unusable.txt has the rest" : "");
    ord_clear_progress();
    ord_complain("corpus: %s", c->seeds_note);
    ord_buffer list = {.arena = c->arena};
    for (fate each = KILLS; each < NUM_FATES; each++) {
        if (!counts[each])
            continue;
        ord_complain("%s not usable: %s (the first is %s)",
                     ord_plural(c->arena, counts[each], "module"), reasons[each],
                     place_of(t, firsts[each]));
        ord_buffer_format(&list, "# Not usable: %s\n", reasons[each]);
        for (size_t i = firsts[each]; i < c->num_given; i++)
            if (t->entries.items[i].fate == each)
                ord_buffer_format(&list, "%s\n", place_of(t, i));
    }
    ord_write_file(ord_folder_path(c, "unusable.txt"), ord_buffer_span(&list));
    return usable;
}

/* The generator's dialects would only take time from the user's, so it is the last resort. */
static void make_sure_of_seeds(taking *t)
{
    ord_campaign *c = t->campaign;
    size_t first = 0;
    if (c->num_resumed || count_fate(t, t->entries.count, ACCEPTED, &first))
        return;
    ord_add_generated(c, t->inputs);
    sort_out(t);
    t->share = 1;
    ask(t, c->sandbox.tool, UNCHECKED);
    if (!count_fate(t, t->entries.count, ACCEPTED, &first) && !ord_campaign_is_over(c) &&
        !c->sandbox.tool->facts.accepts_empty && count_fate(t, t->entries.count, REFUSED, &first))
        ord_die("the target `%s` fails on everything: it accepts no module, not even an empty one "
                "(the first is %s)",
                c->plan.target, place_of(t, first));
}

void ord_take_lit_tests(ord_campaign *c, ord_inputs *inputs)
{
    ord_tool *tool = c->sandbox.tool, *reader = tool->facts.has_passes ? tool->bare : tool;
    /* The jobs try the saved mutants for themselves. */
    for (size_t i = c->num_given; i < inputs->trials.count; i++)
        ORD_PUSH(c->arena, c->seeds, (ord_seed){inputs->trials.items[i].text, .is_saved = true});
    size_t num_read = inputs->trials.count;
    taking t = {c, inputs, .activity = "converting the corpus", .share = 1};
    inputs->trials.count = c->num_given;
    sort_out(&t);
    for (inputs->trials.count = num_read; t.entries.count < num_read;)
        ORD_PUSH(c->arena, t.entries, (entry){.fate = BLANK});
    if (reader && reader->facts.prints_generic && !c->plan.convert_with)
        ask(&t, reader, UNCONVERTED);
    convert_the_rest(&t);
    t.activity = "checking the corpus";
    t.share = ORD_MIN(1, ord_campaign_progress(c) + 0.2);
    ask(&t, tool, UNCHECKED);
    if (c->num_given && !tell(&t) && !c->findings.count && !ord_campaign_is_over(c))
        ord_die("fuzz: no module of the corpus is usable");
    ord_add_instances(c, inputs);
    sort_out(&t);
    ask(&t, tool, UNCHECKED);
    make_sure_of_seeds(&t);
    for (size_t i = 0; i < t.entries.count; i++) {
        fate each = t.entries.items[i].fate;
        if (each == UNCHECKED || each == ACCEPTED || each == REFUSED)
            ORD_PUSH(c->arena, c->seeds,
                     (ord_seed){inputs->trials.items[i].text, .is_valid = each != REFUSED});
    }
    if (!tool->facts.verifies)
        ord_complain("the target does not tell a valid empty module from an invalid one, so missed "
                     "and false-alarm are not judged");
}
