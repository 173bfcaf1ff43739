/* What the parts of ord_learn_vocabulary() share. */
#ifndef ORD_HARNESS_SPELLING_SPELLING_H
#define ORD_HARNESS_SPELLING_SPELLING_H

#include "core/random.h"
#include "spelling/text.h"
#include "spelling/vocabulary.h"

typedef struct ord_kin ord_kin;

/* A guess at a spelling, and what the target said to it. */
typedef struct ord_guess {
    ord_kin *kin;
    const char *text;
    size_t edit_start, edit_end; /* What the repair that made it has put in. */
    bool is_usual;               /* It is nested as descriptions show. */
    bool is_likely;              /* So it may share a query with others. */

    ord_reply reply;
    const char *printed; /* NULL unless it was accepted, and ordeal reads it too. */
    ord_span error;
    size_t error_at; /* In the text. */
} ord_guess;

typedef ORD_VEC(ord_guess *) ord_guesses;
typedef ORD_VEC(ord_kin *) ord_kins;

/* The spellings that open alike, as do all of "!llvm.ptr". */
struct ord_kin {
    const ord_schema_dialect *dialect;
    const char *mnemonic, *cpp_class;
    const ord_schema_term *term; /* NULL if it has no definition. */
    bool is_type, is_wanted, is_container;
    const ord_guess *plain;    /* The first that was drawn from it; or NULL. */
    ord_words quoted;          /* From descriptions. */
    ord_guesses kept, refused; /* The second of the latest round only. */
    size_t num_guesses, num_deaths;
};

typedef struct ord_speller {
    ord_arena *arena;
    const ord_schema *schema;
    ord_tool *tool;
    const ord_manner *manner;
    ord_death_fn *on_death;
    void *user;
    const ord_context *context;
    ord_random random;

    ord_kins kins;
    ord_map kins_by_head, kins_by_class;
    ord_map present; /* The dialects that the target has, by name. */
    ord_map related; /* Pairs of dialects, of which the first uses the second's types. */
    ord_map guessed, kept;
    ord_guesses waiting;
} ord_speller;

/* ---- trial.c ---- */

/* Adds to those waiting. NULL if it has been tried, or names a dialect that the target lacks. */
ord_guess *ord_propose(ord_speller *s, ord_kin *kin, const char *text);
void ord_try_guesses(ord_speller *s, ord_guesses guesses);

/* ---- kins.c ---- */

/* "!d.m<body>", or "!d<m body>" for a body that needs it. */
const char *ord_spelled(ord_arena *arena, const ord_kin *kin, const char *body);
void ord_gather_kins(ord_speller *s, ord_subject subject);
bool ord_kins_are_related(const ord_speller *s, const ord_kin *user, const ord_kin *used);
/* The definition that a class, as a parameter of `kin` writes it, stands for; or NULL. */
ord_kin *ord_kin_of_class(const ord_speller *s, const ord_kin *kin, const char *cpp_class);

/* ---- format.c ---- */

/* A plain one has the first value of each parameter, and none that is optional. */
ord_guess *ord_propose_drawn(ord_speller *s, ord_kin *kin, bool is_plain);
/* False unless its one parameter is an enum. */
bool ord_propose_cases(ord_speller *s, ord_kin *kin);
/* A kept spelling of a type or an attribute that `kin` might hold; NULL if there is none. */
const char *ord_draw_neighbour(ord_speller *s, const ord_kin *kin, bool is_type);
const char *ord_draw_builtin_type(ord_speller *s);
const char *ord_draw_integer(ord_speller *s);
const char *ord_draw_shape(ord_speller *s);
bool ord_enum_belongs(const ord_schema_enum *enumeration, const ord_schema_dialect *dialect);

/* ---- repair.c ---- */

void ord_propose_repairs(ord_speller *s, ord_kin *kin);

/* ---- vary.c ---- */

void ord_propose_varied(ord_speller *s, ord_kin *kin, const char *text);
/* Its plainest spelling around common builtin types, and around the plainest of other kins. */
void ord_propose_nestings(ord_speller *s, ord_kin *kin);
/* Its plainest spelling with each case of the enums in it. */
void ord_propose_siblings(ord_speller *s, ord_kin *kin);
/* Around a few of each kin that descriptions show it around. */
void ord_propose_usual(ord_speller *s, ord_kin *kin);
/* One of its spellings around any that is kept. */
void ord_propose_nested(ord_speller *s, ord_kin *kin);
void ord_propose_containers(ord_speller *s, ord_kin *kin);

#endif
