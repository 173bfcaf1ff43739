/* Which types and attributes there are, and which of them the subject needs. Some have a
 * definition. Others show only in descriptions, or as a class that a predicate names. */
#include "schema/cpp_names.h"
#include "spelling/spelling.h"
#include "text/lexer.h"

#include <ctype.h>

enum { MOST_WORDS_IN_NAME = 5 };

typedef struct gatherer {
    ord_speller *s;
    ord_map seen;
    ord_kins orphans; /* Classes with no definition, and as yet no mnemonic. */
} gatherer;

static void find_present(ord_speller *s)
{
    ORD_VEC(ord_query) queries = {0};
    for (size_t i = 0; i < s->schema->dialects.count; i++) {
        const char *text = ord_format(
            s->arena, "\"builtin.module\"() ({^bb0:}) {ordeal.w = !%s.ordeal} : () -> ()\n",
            s->schema->dialects.items[i]->name);
        ORD_PUSH(s->arena, queries, (ord_query){.text = ord_span_of(text)});
    }
    ord_tool_ask(s->tool, s->manner, s->arena, queries.items, queries.count);
    for (size_t i = 0; i < queries.count; i++) {
        ord_schema_dialect *dialect = s->schema->dialects.items[i];
        const ord_query *query = &queries.items[i];
        if (query->reply == ORD_DIED && s->on_death)
            s->on_death(s->user, query);
        if (query->reply != ORD_ACCEPTED && !ord_span_find(query->error, "unregistered dialect") &&
            strcmp(dialect->name, "builtin") != 0)
            *ord_map_at(&s->present, ord_span_of(dialect->name)) = dialect;
    }
}

static ord_kin *add_kin(ord_speller *s, ord_kin wanted)
{
    void **place = ord_map_at(&s->kins_by_head, ord_span_of(ord_spelled(s->arena, &wanted, "")));
    if (!*place) {
        *place = ord_arena_copy(s->arena, &wanted, 1, sizeof wanted);
        ORD_PUSH(s->arena, s->kins, *place);
    }
    return *place;
}

static void name_class(ord_speller *s, ord_kin *kin, const char *cpp_class)
{
    kin->cpp_class = cpp_class;
    *ord_map_at(&s->kins_by_class, ord_span_of(cpp_class)) = kin;
}

static void add_defined(ord_speller *s, const ord_schema_term *term)
{
    const ord_schema_dialect *dialect = ord_map_get(&s->present, ord_span_of(term->dialect));
    if (dialect && *term->mnemonic)
        name_class(
            s,
            add_kin(s, (ord_kin){dialect, term->mnemonic, .term = term, .is_type = term->is_type}),
            term->cpp_class);
}

/* That of the term which the text opens with, or NULL. */
static const ord_schema_dialect *dialect_at(const ord_speller *s, const char *text)
{
    size_t length = strcspn(text + 1, ".< \n");
    return text[1 + length] == '.' || text[1 + length] == '<'
               ? ord_map_get(&s->present, (ord_span){text + 1, length})
               : NULL;
}

static void add_quoted(ord_speller *s, const char *text)
{
    const ord_schema_dialect *dialect = *text == '!' || *text == '#' ? dialect_at(s, text) : NULL;
    if (!dialect)
        return;
    const char *start = text + strlen(dialect->name) + 2;
    const char *mnemonic = ord_arena_text(s->arena, start, ord_past_word(start, 0));
    ord_kin *kin = add_kin(s, (ord_kin){dialect, mnemonic, "", .is_type = *text == '!'});
    ORD_PUSH(s->arena, kin->quoted, text);
}

const char *ord_spelled(ord_arena *arena, const ord_kin *kin, const char *body)
{
    bool is_pretty = !*body || (*body == '<' && !body[ord_past_group(body, 0)]);
    return ord_format(arena, is_pretty ? "%c%s.%s%s" : "%c%s<%s %s>", kin->is_type ? '!' : '#',
                      kin->dialect->name, kin->mnemonic, body);
}

/* ---- What is wanted ---- */

static ord_span pair_key(const ord_schema_dialect *const pair[2])
{
    return (ord_span){(const char *)pair, 2 * sizeof(void *)};
}

bool ord_kins_are_related(const ord_speller *s, const ord_kin *user, const ord_kin *used)
{
    const ord_schema_dialect *pair[] = {user->dialect, used->dialect};
    return pair[0] == pair[1] || ord_map_get(&s->related, pair_key(pair));
}

static ord_kin *kin_named(const ord_speller *s, const ord_schema_dialect *from, const char *name)
{
    return (ord_kin *)ord_cpp_look_outward(ord_span_of(from->cpp_namespace),
                                           ord_span_of(name + strspn(name, ":")),
                                           ord_cpp_find_in_map, &s->kins_by_class);
}

ord_kin *ord_kin_of_class(const ord_speller *s, const ord_kin *kin, const char *cpp_class)
{
    return kin_named(s, kin->dialect, cpp_class);
}

static void want(gatherer *g, ord_kin *kin);

/* Predicates hide most of what they ask of a type, so all of a dialect's types are wanted. */
static void relate(gatherer *g, const ord_schema_dialect *user, const ord_schema_dialect *used)
{
    const ord_schema_dialect *pair[] = {user, used};
    void **place = ord_map_at(&g->s->related, pair_key(pair));
    if (*place)
        return;
    *place = g->s;
    for (size_t i = 0; i < g->s->kins.count; i++)
        if (g->s->kins.items[i]->dialect == used && g->s->kins.items[i]->is_type)
            want(g, g->s->kins.items[i]);
}

static const ord_schema_dialect *owner_of(const ord_speller *s, const char *cpp_class)
{
    const char *space = ord_span_copy(s->arena, ord_cpp_scope_of(cpp_class)).text;
    for (size_t i = 0; *space && i < s->schema->dialects.count; i++) {
        const ord_schema_dialect *dialect = s->schema->dialects.items[i];
        if (ord_map_get(&s->present, ord_span_of(dialect->name)) &&
            (strcmp(dialect->cpp_namespace, space) == 0 ||
             ord_has_suffix(dialect->cpp_namespace, ord_format(s->arena, "::%s", space))))
            return dialect;
    }
    return NULL;
}

static void want_class(gatherer *g, const ord_schema_dialect *user, const char *name)
{
    ord_speller *s = g->s;
    void **seen =
        ord_map_at(&g->seen, ord_span_of(ord_format(s->arena, "%s %s", user->name, name)));
    if (*seen)
        return;
    *seen = g;
    bool is_type = ord_has_suffix(name, "Type");
    ord_kin *kin = kin_named(s, user, name);
    const ord_schema_dialect *owner = kin ? kin->dialect : owner_of(s, name);
    if (!kin && owner && isupper((unsigned char)*ord_bare_class(name)) &&
        (is_type || ord_has_suffix(name, "Attr"))) {
        const char *full =
            ord_format(s->arena, "%s::%s", owner->cpp_namespace, ord_bare_class(name));
        bool is_integer =
            ord_map_get(&s->schema->enums_by_class, (ord_span){full, strlen(full) - 4});
        seen = ord_map_at(&g->seen, ord_span_of(full));
        ord_kin orphan = {owner, "", full, .is_type = is_type};
        if (!*seen && !is_integer)
            ORD_PUSH(s->arena, g->orphans, ord_arena_copy(s->arena, &orphan, 1, sizeof orphan));
        *seen = g;
    }
    if (kin)
        want(g, kin);
    if (owner && (kin ? kin->is_type : is_type))
        relate(g, user, owner);
    /* An interface is met by any that has it. */
    for (size_t i = 0; !kin && strstr(name, "Interface") && i < s->kins.count; i++) {
        const ord_schema_term *term = s->kins.items[i]->term;
        if (term && ord_words_have(term->traits, ord_bare_class(name)))
            want(g, s->kins.items[i]);
    }
}

static void want_classes_in(gatherer *g, const ord_schema_dialect *user, const char *cpp)
{
    for (size_t at = 0, end; cpp[at]; at = ORD_MAX(end, at + 1)) {
        for (end = at; ord_is_word_start(cpp[end]) || ord_is_digit(cpp[end]) || cpp[end] == ':';)
            end++;
        size_t start = at + strspn(cpp + at, ":");
        if (end > start)
            want_class(g, user, ord_arena_text(g->s->arena, cpp + start, end - start));
    }
}

static void want(gatherer *g, ord_kin *kin)
{
    if (kin->is_wanted)
        return;
    kin->is_wanted = true;
    for (size_t i = 0; kin->term && i < kin->term->parameters.count; i++)
        want_classes_in(g, kin->dialect, kin->term->parameters.items[i].cpp_class);
}

static void want_for_op(gatherer *g, const ord_schema_dialect *user, const ord_schema_op *op)
{
    for (size_t i = 0; i < op->fields.count; i++) {
        const ord_schema_rule *rule = op->fields.items[i].rule;
        if (!rule)
            continue;
        const char *key = ord_format(g->s->arena, "%s %zu", user->name, rule->index);
        void **seen = ord_map_at(&g->seen, ord_span_of(key));
        if (*seen)
            continue;
        *seen = g;
        want_classes_in(g, user, rule->predicate);
        want_classes_in(g, user, rule->cpp_class);
    }
    for (size_t i = 0; i < op->examples.count; i++)
        for (const char *at = op->examples.items[i]; (at = strchr(at, '!')); at++)
            if (dialect_at(g->s, at))
                relate(g, user, dialect_at(g->s, at));
}

/* ---- The mnemonics of classes that have no definition ---- */

/* "MMAMatrixType" has "mma" and "matrix". The dialect's own name is left off the front. */
static ord_words words_of(ord_arena *arena, const ord_kin *orphan)
{
    const char *name = ord_bare_class(orphan->cpp_class);
    const char *space = ord_bare_class(orphan->dialect->cpp_namespace);
    size_t length = strlen(name) - strlen("Type");
    size_t start = strlen(space) < length && ord_text_starts(name, space) ? strlen(space) : 0;
    ord_words words = {0};
    for (size_t end = start + 1; end <= length; end++) {
        bool starts_word =
            isupper((unsigned char)name[end]) &&
            (!isupper((unsigned char)name[end - 1]) || islower((unsigned char)name[end + 1]));
        if (!starts_word && end < length)
            continue;
        char *word = ord_arena_text(arena, name + start, end - start);
        for (char *c = word; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        ORD_PUSH(arena, words, word);
        start = end;
    }
    return words;
}

static void add_joinings(ord_arena *arena, ord_words *out, const char *head, ord_words words,
                         size_t next)
{
    static const char *const joints[] = {"_", "", "."};
    if (next == words.count)
        ORD_PUSH(arena, *out, head);
    for (size_t i = 0; next < words.count && i < (words.count > MOST_WORDS_IN_NAME ? 1 : 3); i++)
        add_joinings(arena, out, ord_format(arena, "%s%s%s", head, joints[i], words.items[next]),
                     words, next + 1);
}

static ord_words mnemonics_for(ord_arena *arena, ord_words words)
{
    ord_words out = {0};
    add_joinings(arena, &out, words.items[0], words, 1);
    /* A lone word may keep only a few consonants, as "pointer" does in "ptr". */
    for (const char *c = words.items[0] + 1; words.count == 1 && *c; c++)
        for (const char *d = c + 1; *d && !strchr("aeiou", *c); d++)
            if (!strchr("aeiou", *d))
                ORD_PUSH(arena, out, ord_format(arena, "%c%c%c", *words.items[0], *c, *d));
    if (words.count != 2)
        return out;
    const char *first = words.items[0], *second = words.items[1];
    add_joinings(arena, &out, second, (ord_words){(const char *[]){second, first}, 2, 2}, 1);
    /* The first of two words is often cut down, as "runtime" is to "rt". */
    for (const char *c = first + 1; *c; c++)
        if (!strchr("aeiou", *c))
            ORD_PUSH(arena, out, ord_format(arena, "%c%c%s", *first, *c, second));
    return out;
}

/* As "ptr" does "pointer". */
static bool abbreviates(const char *mnemonic, const char *name)
{
    if (*mnemonic != *name)
        return false;
    for (; *mnemonic; mnemonic++) {
        if (!isalnum((unsigned char)*mnemonic))
            continue;
        name = strchr(name, *mnemonic);
        if (!name)
            return false;
        name++;
    }
    return true;
}

/* A class that is named after its dialect, as "QuantizedType" is, stands for all of its types. */
static bool is_base(const ord_kin *orphan)
{
    return ord_text_starts(orphan->mnemonic, orphan->dialect->name);
}

static void adopt(gatherer *g, ord_kin *kin, const ord_kin *orphan)
{
    if (!*kin->cpp_class && !ord_map_get(&g->s->kins_by_class, ord_span_of(orphan->cpp_class)))
        name_class(g->s, kin, orphan->cpp_class);
    want(g, kin);
}

/* A parser that knows a mnemonic goes on to expect its parameters. */
static bool is_known(const ord_guess *guess)
{
    return guess->reply == ORD_ACCEPTED || guess->reply == ORD_DIED ||
           (ord_span_starts(guess->error, "expected '") && guess->error_at >= strlen(guess->text));
}

static void find_mnemonics(gatherer *g)
{
    ord_speller *s = g->s;
    for (size_t i = 0; i < g->orphans.count; i++) {
        ord_words words = words_of(s->arena, g->orphans.items[i]);
        ord_words names = words.count ? mnemonics_for(s->arena, words) : words;
        g->orphans.items[i]->mnemonic = names.count ? names.items[0] : "";
        for (size_t j = 0; j < names.count; j++) {
            ord_kin *kin = ord_arena_copy(s->arena, g->orphans.items[i], 1, sizeof *kin);
            kin->mnemonic = names.items[j];
            ord_propose(s, kin, ord_spelled(s->arena, kin, ""));
        }
    }
    ord_try_guesses(s, s->waiting);
    for (size_t i = 0; i < s->waiting.count; i++) {
        const ord_kin *orphan = s->waiting.items[i]->kin;
        if (is_known(s->waiting.items[i]))
            adopt(g,
                  add_kin(s, (ord_kin){orphan->dialect, orphan->mnemonic, "",
                                       .is_type = orphan->is_type}),
                  orphan);
    }
    s->waiting.count = 0;
    s->guessed = (ord_map){.arena = s->arena};
    for (size_t i = 0; i < g->orphans.count; i++)
        for (size_t j = 0; j < s->kins.count; j++) {
            const ord_kin *orphan = g->orphans.items[i];
            ord_kin *kin = s->kins.items[j];
            if (kin->dialect == orphan->dialect && kin->is_type == orphan->is_type &&
                !*kin->cpp_class &&
                (abbreviates(kin->mnemonic, orphan->mnemonic) || is_base(orphan)))
                adopt(g, kin, orphan);
        }
}

void ord_gather_kins(ord_speller *s, ord_subject subject)
{
    const ord_schema *schema = s->schema;
    gatherer g = {s, .seen = {.arena = s->arena}};
    find_present(s);
    for (size_t i = 0; i < schema->terms.count; i++)
        add_defined(s, schema->terms.items[i]);
    for (size_t i = 0; i < schema->dialects.count; i++)
        for (size_t j = 0; j < schema->dialects.items[i]->spellings.count; j++)
            add_quoted(s, schema->dialects.items[i]->spellings.items[j]);
    for (size_t i = 0; i < s->kins.count; i++)
        if (ord_subject_has(subject, s->kins.items[i]->dialect->name))
            want(&g, s->kins.items[i]);
    for (size_t i = 0; i < schema->ops.count; i++) {
        const ord_schema_op *op = schema->ops.items[i];
        const ord_schema_dialect *user =
            ord_map_get(&s->present, (ord_span){op->name, strcspn(op->name, ".")});
        if (user && ord_subject_has(subject, op->name))
            want_for_op(&g, user, op);
    }
    find_mnemonics(&g);
}
