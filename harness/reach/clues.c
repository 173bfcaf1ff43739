/* Reading a diagnostic for the op, the fields, the types and the numbers that it speaks of. */
#include "reach/breeder.h"
#include "text/lexer.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_OF_A_KIND = 12, LONGEST_MESSAGE = 1024 };

static const struct {
    unsigned topic;
    const char *stems;
} topics[] = {
    {ORD_OF_TYPES, "type element width bit match same memory address layout pointer compatible"},
    {ORD_OF_SHAPES, "rank shape dim size length vector stride bound scalable static multiple"},
    {ORD_OF_COUNTS, "number count many least most empty present specif both either without "
                    "provide missing exactly only indices index operands results values needs "
                    "required allowed unexpected"},
    {ORD_OF_ATTRIBUTES, "attr map permutation position value range axis mode kind order support "
                        "invalid between must"},
    {ORD_OF_REGIONS, "region block argument terminat yield body contain wrap child edge return"},
    {ORD_OF_PARENTS, "parent inside within nested ancestor enclos appear context scope level"},
    {ORD_OF_SYMBOLS, "symbol reference refer resolve find found declar global function callee"},
    {ORD_OF_DEFINERS, "defin constant produce originate come affine compile"},
    {ORD_OF_RANKS, "rank dimensional -D"},
    {ORD_OF_SUCCESSORS, "successor branch destination case"}};

typedef struct reading {
    ord_breeder *b;
    ord_arena *arena, *scratch;
    const ord_organ *organ;
    const char *text;
    ord_clues clues;
} reading;

/* In lower case and with no separators, as a message may write a name in any style. */
static const char *squeezed(ord_arena *arena, const char *text)
{
    char *copy = ord_arena_text(arena, text, strlen(text)), *end = copy;
    for (; *text; text++)
        if (isalnum((unsigned char)*text))
            *end++ = (char)tolower((unsigned char)*text);
    *end = '\0';
    return copy;
}

static bool has_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; length && (at = strcasestr(at, word)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[length]))
            return true;
    return false;
}

static void add_field(reading *r, size_t field)
{
    for (size_t i = 0; i < r->clues.fields.count; i++)
        if (r->clues.fields.items[i] == field)
            return;
    ORD_PUSH(r->arena, r->clues.fields, field);
}

static void find_numbered_value(reading *r, const char *word, ord_field_kind kind)
{
    const char *at = strstr(r->text, word);
    size_t index = at ? strtoul(at + strlen(word), NULL, 10) : 0;
    for (size_t i = 0; at && i < ord_num_fields(r->organ); i++) {
        const ord_term_list *terms = &r->organ->fillings[i].terms;
        if (ord_field_of(r->organ, i)->kind != kind)
            continue;
        if (index >= terms->count) {
            index -= terms->count;
            continue;
        }
        const ord_schema_rule *rule = ord_field_of(r->organ, i)->rule;
        if (at == r->text && strstr(at, " must be ") && rule && strstr(at, rule->summary))
            r->clues.misfit = terms->items[index];
        r->clues.place = r->clues.fields.count ? r->clues.place : index;
        add_field(r, i);
        return;
    }
}

static void find_misfit_attribute(reading *r)
{
    if (!strstr(r->text, "failed to satisfy constraint") && !strstr(r->text, "propert"))
        return;
    for (size_t i = 0; i < ord_num_fields(r->organ) && !r->clues.misfit; i++) {
        const char *name = ord_field_of(r->organ, i)->name;
        if (ord_field_of(r->organ, i)->kind == ORD_FIELD_ATTRIBUTE &&
            r->organ->fillings[i].terms.count &&
            (strstr(r->text, ORD_JOIN(r->scratch, "'", name, "'")) ||
             strstr(r->text, ORD_JOIN(r->scratch, "`", name, "`")))) {
            r->clues.misfit = r->organ->fillings[i].terms.items[0];
            add_field(r, i);
        }
    }
}

static void add_field_named(reading *r, const char *name)
{
    for (size_t i = 0; i < ord_num_fields(r->organ); i++)
        if (strcmp(ord_field_of(r->organ, i)->name, name) == 0)
            add_field(r, i);
}

static void find_fields(reading *r)
{
    enum { SHORTEST_INSIDE_WORDS = 5 };
    const ord_schema_op *op = r->organ->goal->op;
    find_misfit_attribute(r);
    find_numbered_value(r, "operand #", ORD_FIELD_OPERAND);
    find_numbered_value(r, "result #", ORD_FIELD_RESULT);
    if (r->clues.misfit)
        return;
    for (size_t i = 0; i < op->traits.count; i++) {
        const ord_schema_trait *trait = &op->traits.items[i];
        if (trait->kind == ORD_RELATION && *trait->summary && strstr(r->text, trait->summary))
            for (size_t k = 0; k < trait->arguments.count; k++)
                add_field_named(r, trait->arguments.items[k]);
    }
    const char *all = squeezed(r->scratch, r->text);
    for (size_t i = 0; i < op->fields.count; i++) {
        const ord_schema_field *field = &op->fields.items[i];
        const char *name = squeezed(r->scratch, field->name);
        if (has_word(r->text, field->name) ||
            (strlen(name) >= SHORTEST_INSIDE_WORDS && strstr(all, name)) ||
            (field->kind == ORD_FIELD_RESULT && strstr(all, "result")))
            add_field(r, i);
    }
}

static void find_topics(reading *r)
{
    bool has_pair[32][32] = {0}; /* Letters that stand side by side. Most stems fail at this. */
    for (const char *at = r->text; *at; at++)
        has_pair[at[0] & 31][at[1] & 31] = true;
    for (size_t i = 0; i < ORD_COUNT(topics); i++)
        for (const char *stem = topics[i].stems; *stem && !(r->clues.topics & topics[i].topic);
             stem += *stem == ' ') {
            char word[16] = "";
            bool may_be_there = true;
            for (size_t k = 0; *stem && *stem != ' '; k++, stem++) {
                may_be_there &= !k || has_pair[stem[-1] & 31][*stem & 31];
                word[k] = *stem;
            }
            r->clues.topics |= may_be_there && strcasestr(r->text, word) ? topics[i].topic : 0;
        }
}

/* Returns whether it is a type. */
static bool take_quotation(reading *r, ord_span quoted)
{
    const ord_term *term = ord_term_from(r->b, r->scratch, "%.*s", (int)quoted.length, quoted.text);
    if (term && ord_term_is_type(term) && r->clues.types.count < MOST_OF_A_KIND)
        ORD_PUSH(r->arena, r->clues.types, term);
    else if (r->clues.quoted.count < MOST_OF_A_KIND)
        ORD_PUSH(r->arena, r->clues.quoted, ord_span_copy(r->arena, quoted).text);
    return term && ord_term_is_type(term);
}

static bool may_be_scalar(ord_span word)
{
    bool has_digit = false;
    for (size_t i = 0; i < word.length; i++)
        has_digit |= ord_is_digit(word.text[i]);
    return ord_span_is(word, "index") ||
           (has_digit && word.length <= 10 && strchr("ifbsu", *word.text));
}

/* An op is named as in IR, or by its class. */
static void take_word(reading *r, ord_span word)
{
    static const char *const numerals[] = {"zero", "one", "two", "three", "four"};
    word.length -= word.text[word.length - 1] == '.';
    for (size_t i = 0; i < ORD_COUNT(numerals); i++)
        if (ord_span_is(word, numerals[i]) || (i == 1 && ord_span_is(word, "single")))
            ORD_PUSH(r->arena, r->clues.numbers, (int64_t)i);
    ord_goal *goal = ord_map_get(&r->b->goals, word);
    const ord_goals *kin = &r->organ->goal->kin->ops;
    bool may_be_class = isupper((unsigned char)*word.text) || ord_span_find(word, "Op");
    for (size_t i = 0; !goal && may_be_class && i < kin->count; i++) {
        const char *class = strrchr(kin->items[i]->op->cpp_class, ':');
        if (class && ord_span_is(word, class + 1))
            goal = kin->items[i];
    }
    if (!goal && strstr(r->text, "to end with") && ord_span_find(word, ".") &&
        !ord_span_starts(word, "unregistered."))
        goal = ord_goal_named(r->b, word);
    if (goal && r->clues.ops.count < MOST_OF_A_KIND)
        ORD_PUSH(r->arena, r->clues.ops, goal);
    const ord_term *type =
        goal || !may_be_scalar(word)
            ? NULL
            : ord_term_from(r->b, r->scratch, "%.*s", (int)word.length, word.text);
    if (type && ord_term_is_type(type) && r->clues.types.count < MOST_OF_A_KIND)
        ORD_PUSH(r->arena, r->clues.types, type);
}

static void scan(reading *r)
{
    for (const char *at = r->text; *at;) {
        const char *end = at + 1;
        bool starts = at == r->text || !isalnum((unsigned char)at[-1]);
        const char *close = starts && strchr("'`\"", *at) ? strchr(end, *at) : NULL;
        if (close && take_quotation(r, (ord_span){end, (size_t)(close - end)}))
            end = close + 1;
        if (ord_is_digit(*at)) {
            int64_t number = strtoll(at, (char **)&end, 10);
            if (r->clues.numbers.count < MOST_OF_A_KIND && (at == r->text || at[-1] != '#'))
                ORD_PUSH(r->arena, r->clues.numbers, number);
        } else if (ord_is_word_start(*at)) {
            while (ord_is_word_part(*end))
                end++;
            take_word(r, (ord_span){at, (size_t)(end - at)});
        }
        at = end;
    }
}

static void find_called_types(reading *r)
{
    enum { DRAWS = 40, MOST = 4 };
    const ord_term_list *own = &r->organ->goal->kin->terms[1], *all = &r->b->stock[1];
    const char *got = strstr(r->text, "got");
    const char *wanted =
        got ? ord_arena_text(r->scratch, r->text, (size_t)(got - r->text)) : r->text;
    for (size_t i = 0; i < DRAWS && r->clues.called.count < MOST; i++) {
        const ord_term *type = i % 2 && own->count
                                   ? own->items[ord_roll(r->b, own->count)]
                                   : all->items[ord_roll_low(r->b, ORD_MIN(all->count, 200))];
        if (ord_is_called(wanted, type))
            ORD_PUSH(r->arena, r->clues.called, type);
    }
}

static size_t find_blamed(ord_anatomy anatomy, ord_span name)
{
    size_t blamed = SIZE_MAX, subject = 0;
    for (size_t i = 0; i < anatomy.count; i++) {
        const ord_organ *organ = anatomy.items[i].organ;
        subject = organ->is_subject ? i : subject;
        if (ord_span_is(name, organ->goal->op->name) && (blamed == SIZE_MAX || organ->is_subject))
            blamed = i;
    }
    return blamed == SIZE_MAX ? subject : blamed;
}

/* Leaves the text NULL if there is no more to read. */
static void read_blame(reading *r, ord_anatomy anatomy, const ord_query *query)
{
    bool is_refused = query->reply == ORD_REJECTED;
    ord_span name = is_refused ? ord_blamed_op(query) : ord_span_of("");
    r->clues = (ord_clues){find_blamed(anatomy, name), .place = SIZE_MAX};
    if (!is_refused)
        return;
    r->organ = anatomy.items[r->clues.blamed].organ;
    const char *op = r->organ->goal->op->name, *opening = ORD_JOIN(r->scratch, "'", op, "' op ");
    ord_span text = query->error;
    text = ord_span_starts(text, opening) ? ord_span_from(text, text.text + strlen(opening)) : text;
    r->text = ord_arena_text(r->scratch, text.text, ORD_MIN(text.length, LONGEST_MESSAGE));
    if (ord_span_is(name, op))
        find_fields(r);
    r->text = r->clues.misfit ? NULL : r->text;
}

ord_clues ord_read_blame(ord_arena *scratch, ord_anatomy anatomy, const ord_query *query)
{
    reading r = {.arena = scratch, .scratch = scratch};
    read_blame(&r, anatomy, query);
    return r.clues;
}

ord_clues ord_read_clues(ord_breeder *b, ord_arena *arena, ord_arena *scratch, ord_anatomy anatomy,
                         const ord_query *query)
{
    reading r = {b, arena, .scratch = scratch};
    read_blame(&r, anatomy, query);
    if (!r.text)
        return r.clues;
    find_topics(&r);
    scan(&r);
    find_called_types(&r);
    r.clues.topics |= (r.clues.numbers.count ? ORD_OF_NUMBERS : 0U) |
                      (r.clues.types.count > 1 ? ORD_OF_TWO_TYPES : 0U);
    return r.clues;
}
