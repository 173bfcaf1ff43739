/* Asking the target whether it reads a spelling, and how it prints it. */
#include "spelling/spelling.h"
#include "text/lexer.h"
#include "text/print.h"

enum { LONGEST_SPELLING = 1000, MOST_IN_QUERY = 32 };

/* An attribute of a module needs no dialect's op to carry it. */
#define OPENING "\"builtin.module\"() ({^bb0:}) {"
#define KEY "ordeal.w"

/* A target that allows unregistered dialects takes any text for one of their terms. */
static bool names_lacked_dialect(const ord_speller *s, const char *text)
{
    for (size_t at = 0; text[at]; at = text[at] == '"' ? ord_past_group(text, at) : at + 1) {
        if (text[at] != '!' && text[at] != '#')
            continue;
        ord_span name = {text + at + 1, ord_past_word(text, at + 1) - at - 1};
        const char *dot = memchr(name.text, '.', name.length);
        bool is_alias = !dot && name.text[name.length] != '<';
        if (!is_alias && !ord_map_get(&s->present, dot ? ord_span_before(name, dot) : name))
            return true;
    }
    return false;
}

/* The end of the name with which the body of a type opens at `at`, if members follow; else 0. */
static size_t past_name(const char *text, size_t at)
{
    size_t end = text[at] == '"' ? ord_past_group(text, at) : ord_past_word(text, at);
    size_t open = text[end] == ',' ? ord_past_word(text, end + strspn(text + end, ", ")) : end;
    open += text[open] == ' ' && open > end;
    return end > at && !ord_is_digit(text[at]) && (text[open] == '{' || text[open] == '(') ? end
                                                                                           : 0;
}

/* A context binds a record's name to the first members that it sees, and holds all later input to
 * them. A name that is made from the members can never be bound otherwise. */
static const char *with_own_names(ord_arena *arena, const char *text)
{
    for (size_t at = strlen(text); at-- > 0;) {
        /* Within a type of its own dialect, a record may go by its mnemonic alone. */
        bool is_bare = at && strchr("<(, ", text[at - 1]) && ord_is_word_start(text[at]);
        size_t open = text[at] == '!' || is_bare ? ord_past_word(text, at + 1) : at;
        bool has_body =
            open > at && text[open] == '<' &&
            (is_bare ? text[open + 1] == '"' : memchr(text + at, '.', open - at) != NULL);
        size_t end = has_body ? past_name(text, open + 1) : 0;
        if (!end)
            continue;
        uint64_t hash = ord_hash(text + end, ord_past_group(text, open) - end, 0);
        const char *name = ord_format(arena, text[open + 1] == '"' ? "\"t%06x\"" : "t%06x",
                                      (unsigned)(hash & 0xFFFFFF));
        text = ord_spliced(arena, text, open + 1, end, name);
    }
    return text;
}

ord_guess *ord_propose(ord_speller *s, ord_kin *kin, const char *text)
{
    text = ord_tidied(s->arena, text);
    if (strlen(text) > LONGEST_SPELLING || names_lacked_dialect(s, text))
        return NULL;
    text = with_own_names(s->arena, text);
    void **seen = ord_map_at(&s->guessed, ord_span_of(text));
    if (*seen)
        return NULL;
    ord_guess *guess = *seen = ORD_NEW(s->arena, ord_guess, 1);
    *guess = (ord_guess){kin, text, .error = ord_span_of("")};
    kin->num_guesses++;
    ORD_PUSH(s->arena, s->waiting, guess);
    return guess;
}

static ord_span module_of(ord_arena *arena, ord_guess *const *guesses, size_t count)
{
    ord_buffer text = {.arena = arena};
    ord_buffer_put(&text, OPENING);
    for (size_t i = 0; i < count; i++)
        ord_buffer_format(&text, "%s" KEY "%zu = %s", i ? ", " : "", i, guesses[i]->text);
    ord_buffer_put(&text, "} : () -> ()\n");
    return ord_buffer_span(&text);
}

static void read_printed(ord_speller *s, const ord_query *query, ord_guess **guesses, size_t count)
{
    ord_span text = s->tool->facts.prints_generic ? query->printed : query->text;
    ord_report *report = ord_report_create();
    ord_module *module = NULL;
    if (report)
        ord_module_parse(s->context, (ord_source){text.text, text.length, 1}, report, &module);
    for (size_t i = 0; module && i < count; i++) {
        const ord_term *term =
            ord_op_find_attr(ord_module_root(module), ord_format(s->arena, KEY "%zu", i));
        ord_buffer out = {.arena = s->arena};
        if (term)
            ord_term_print(&out, term, NULL, LONGEST_SPELLING);
        if (term && out.count < LONGEST_SPELLING)
            guesses[i]->printed = ord_buffer_text(&out);
    }
    ord_module_destroy(module);
    ord_report_destroy(report);
}

static void read_answer(ord_speller *s, const ord_query *query, ord_guess *guess)
{
    size_t first = sizeof(OPENING KEY "0 = "), column = query->error_column;
    guess->error = ord_span_copy(s->arena, query->error);
    guess->error_at = column < first ? 0 : ORD_MIN(column - first, strlen(guess->text));
    if (query->reply != ORD_DIED)
        return;
    guess->kin->num_deaths++;
    if (s->on_death)
        s->on_death(s->user, query);
}

/* Returns those that shared a query which failed. */
static ord_guesses try_in_groups(ord_speller *s, ord_guesses guesses, size_t most)
{
    ord_arena scratch = {.escape = s->arena->escape};
    ord_query *queries = ORD_NEW(&scratch, ord_query, guesses.count);
    size_t *starts = ORD_NEW(&scratch, size_t, guesses.count + 1), count = 0;
    for (size_t at = 0; at < guesses.count; starts[++count] = at) {
        const ord_guess *first = guesses.items[at++];
        while (at < guesses.count && at - starts[count] < most && first->is_likely &&
               guesses.items[at]->is_likely && guesses.items[at]->kin == first->kin)
            at++;
        queries[count] =
            (ord_query){module_of(&scratch, guesses.items + starts[count], at - starts[count]),
                        .ask = ORD_ASK_GENERIC};
    }
    ord_tool_ask(s->tool, s->manner, &scratch, queries, count);
    ord_guesses again = {0};
    for (size_t i = 0; i < count; i++) {
        ord_guess **group = guesses.items + starts[i];
        size_t size = starts[i + 1] - starts[i];
        for (size_t j = 0; j < size; j++)
            group[j]->reply = queries[i].reply;
        if (queries[i].reply == ORD_ACCEPTED)
            read_printed(s, &queries[i], group, size);
        else if (size == 1)
            read_answer(s, &queries[i], *group);
        else
            for (size_t j = 0; j < size; j++)
                ORD_PUSH(s->arena, again, group[j]);
    }
    s->tool->stray = NULL;
    ord_arena_release(&scratch);
    return again;
}

void ord_try_guesses(ord_speller *s, ord_guesses guesses)
{
    try_in_groups(s, try_in_groups(s, guesses, MOST_IN_QUERY), 1);
}
