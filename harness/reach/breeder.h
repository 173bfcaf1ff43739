/* What the parts of the breeder share. */
#ifndef ORD_HARNESS_REACH_BREEDER_H
#define ORD_HARNESS_REACH_BREEDER_H

#include "reach/reach.h"
#include "schema/predicate.h"

typedef ORD_VEC(const ord_term *) ord_term_list;
typedef struct ord_goal ord_goal;
typedef ORD_VEC(ord_goal *) ord_goals;

/* ---- Specimens: trees of ops, with a type for each value and no values ---- */

typedef struct ord_organ ord_organ;

/* Where the values of an operand field come from. */
typedef enum ord_supply {
    ORD_FROM_ARGUMENT, /* Of the block, if one has the type; otherwise as the next. */
    ORD_FROM_FAR_CAST, /* As far out as isolation allows, so that no parent objects. */
    ORD_FROM_NEAR_CAST,
    ORD_FROM_CONSTANT,
    ORD_FROM_DEFINER
} ord_supply;

/* The types of an operand or result field, or the value of an attribute if it has one. */
typedef struct ord_filling {
    ord_term_list terms;
    ord_supply supply;
    ord_organ *definer;
} ord_filling;

/* A region, of one block at most. */
typedef struct ord_cavity {
    bool has_block;
    bool ends_unknown; /* With no terminator, it ends with an op of no dialect. */
    ord_term_list arguments;
    ord_organ *inner, *terminator; /* Either may be NULL. */
} ord_cavity;

/* One op. */
struct ord_organ {
    ord_goal *goal;
    ord_filling *fillings; /* One for each field. */
    ORD_VEC(ord_cavity) cavities;
    size_t num_successors; /* Each is a block in which the op stands again. */
    ord_term_list successor_arguments;
    const ord_term *extras;  /* A dictionary of attributes that are no fields, or NULL. */
    ord_organ *symbol;       /* What its references name, or NULL. */
    bool refers_to_function; /* With no symbol, they name a func.func that takes its operands. */
    bool is_subject;
};

typedef enum ord_setting { ORD_IN_FUNCTION, ORD_AT_TOP, ORD_NUM_SETTINGS } ord_setting;

struct ord_specimen {
    ord_goal *goal;
    ord_organ *root;
    ord_setting setting;
    const ord_term *module_extras;
    struct ord_lead *parent; /* What it was edited from, or NULL. */
};

/* The name of each symbol that is there to be referred to. */
#define ORD_REFERRED "s"

/* An op, with what holds it. */
typedef struct ord_placed {
    ord_organ *organ, **link;
    ord_organ *holder; /* The op in whose region it stands, or NULL. */
    ord_cavity *cavity;
} ord_placed;
typedef ORD_VEC(ord_placed) ord_anatomy;

/* ---- Clues: what a diagnostic says ---- */

enum {
    ORD_OF_TYPES = 1 << 0,
    ORD_OF_SHAPES = 1 << 1,
    ORD_OF_COUNTS = 1 << 2,
    ORD_OF_ATTRIBUTES = 1 << 3,
    ORD_OF_REGIONS = 1 << 4,
    ORD_OF_PARENTS = 1 << 5,
    ORD_OF_SYMBOLS = 1 << 6,
    ORD_OF_DEFINERS = 1 << 7,
    ORD_OF_SUCCESSORS = 1 << 8,
    ORD_OF_RANKS = 1 << 9,
    ORD_OF_NUMBERS = 1 << 10, /* It gives some. */
    ORD_OF_TWO_TYPES = 1 << 11
};

typedef struct ord_clues {
    size_t blamed; /* In the specimen's anatomy. */
    unsigned topics;
    ORD_VEC(size_t) fields; /* Of the blamed op. */
    const ord_term *misfit; /* A term of the first of them that breaks its rule, or NULL. */
    size_t place; /* In the first of them, of the value that it gives by number; else SIZE_MAX. */
    ORD_VEC(int64_t) numbers;
    ord_term_list types, called; /* Those that it spells, and some of the kinds that it names. */
    ord_words quoted;
    ord_goals ops;
} ord_clues;

/* What a specimen's answer is worth to the search, in rising order. */
typedef enum ord_tier {
    ORD_ASTRAY, /* It blames an op that has little to do with the subject. */
    ORD_SHALLOW,
    ORD_CLOSE, /* It blames the subject's terminator, or the op that the subject ends. */
    ORD_DEEP,
    ORD_SOUND,
    ORD_NUM_TIERS
} ord_tier;

/* A specimen that is kept for the answer that it got. */
typedef struct ord_lead {
    ord_arena arena;
    ord_specimen specimen;
    ord_clues clues;
    uint64_t key;
    ord_tier tier;
    size_t size;
    /* A bit for each other answer that its edits have had. A check hides all that come after it, so
     * the lead with the most has likely passed the most. */
    uint64_t outcomes;
    double fatigue; /* It grows as the lead is followed, and as others end up like it. */
} ord_lead;

/* ---- What is known of ops, dialects and rules ---- */

typedef struct ord_clan {
    ord_term_list terms[2]; /* The dialect's attributes and types. */
    ord_goals ops, terminators, holders, symbols, producers, accepted;
} ord_clan;

struct ord_goal {
    const ord_schema_op *op;
    ord_clan *kin;
    ord_goals parents, terminators; /* As the definitions of either side say. */
    bool is_terminator, needs_no_terminator, is_isolated, is_symbol, is_table;
    ORD_VEC(ord_lead *) leads;
    ord_lead *best;
    bool has_killed;    /* A specimen that was grown anew has killed the target. */
    ord_specimen *loan; /* An accepted specimen of another op that holds this one. */
};

typedef struct ord_choices ord_choices;

struct ord_breeder {
    ord_breeding given;
    ord_arena arena;
    ord_module *module;              /* It holds the terms. */
    ord_term_list stock[2], scalars; /* Attributes and types, each with the plainest first. */
    ord_map kin, goals, namesakes, verdicts, classes;
    ord_goals all_goals;
    ord_choices **choices; /* By rule. */
    struct ord_tested *tested;
    size_t num_bred;
};

static inline size_t ord_roll(const ord_breeder *b, size_t bound)
{
    return ord_random_below(b->given.random, bound);
}

static inline bool ord_rolls(const ord_breeder *b, size_t per_cent)
{
    return ord_roll(b, 100) < per_cent;
}

/* Low numbers come more often. */
static inline size_t ord_roll_low(const ord_breeder *b, size_t bound)
{
    for (size_t i = ord_roll(b, 4); i > 0 && bound; i--)
        bound = ord_roll(b, bound) + 1;
    return ord_roll(b, bound);
}

/* NULL from an empty vector of pointers. */
#define ORD_ANY(b, vec) ((vec).count ? (vec).items[ord_roll(b, (vec).count)] : NULL)

static inline bool ord_holds_values(const ord_schema_field *field)
{
    return field->kind == ORD_FIELD_OPERAND || field->kind == ORD_FIELD_RESULT;
}

static inline const ord_schema_field *ord_field_of(const ord_organ *organ, size_t index)
{
    return &organ->goal->op->fields.items[index];
}

static inline size_t ord_num_fields(const ord_organ *organ)
{
    return organ->goal->op->fields.count;
}

/* ---- stock.c ---- */

void ord_lay_in_stock(ord_breeder *b);
/* NULL if it is no type or attribute, or too long. */
const ord_term *ord_term_from(ord_breeder *b, ord_arena *scratch, const char *format, ...)
    ORD_PRINTF(3, 4);
const char *ord_spelling_of(ord_arena *arena, const ord_term *term);
/* Does the text speak of types like this one, as in "a logical" or "must be vectors"? */
bool ord_is_called(const char *text, const ord_term *type);
/* NULL unless it is a type that MLIR could build. It may be NULL. */
const ord_term *ord_if_sound(const ord_term *type);
/* NULL if there is no such type. */
const ord_term *ord_contain(ord_breeder *b, unsigned kind, ord_ints shape, const ord_term *element);

/* ---- choices.c: terms for a rule, which may be NULL to allow any type ---- */

bool ord_may_fit(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term);
bool ord_surely_fits(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term);
/* Never NULL. */
const ord_term *ord_choose(ord_breeder *b, const ord_clan *kin, const ord_schema_field *field);
void ord_note_fit(ord_breeder *b, const ord_schema_rule *rule, const ord_term *term, bool fits);
/* What the target's parser has made of the term, and of the dialect terms in it. */
ord_truth ord_parses(const ord_breeder *b, const ord_term *term);
void ord_note_parse(ord_breeder *b, const ord_term *term, bool parses);

/* ---- goals.c ---- */

void ord_find_goals(ord_breeder *b);
ord_clan *ord_clan_of(ord_breeder *b, ord_span name);
bool ord_has_functions(const ord_breeder *b);
/* An op that the schema lacks is taken for a terminator with any operands. */
ord_goal *ord_goal_named(ord_breeder *b, ord_span name);

/* ---- specimen.c ---- */

ord_organ *ord_copy_organ(ord_arena *arena, const ord_organ *organ);
ord_specimen ord_copy_specimen(ord_arena *arena, const ord_specimen *specimen);
/* In the order of a walk, with the root first. */
ord_anatomy ord_dissect(ord_arena *arena, ord_specimen *specimen);
ord_placed ord_subject_in(ord_anatomy anatomy);
/* All the fields of that kind, run together. */
ord_term_list ord_terms_in(ord_arena *arena, const ord_organ *organ, ord_field_kind kind);
ord_term_list ord_copy_terms(ord_arena *arena, ord_term_list terms);
/* NULL if there is no such attribute. */
ord_filling *ord_filling_named(const ord_organ *organ, const char *name);
void ord_set_filling(ord_arena *arena, ord_filling *filling, const ord_term *term);

/* ---- render.c ---- */

ord_span ord_render(ord_breeder *b, ord_arena *arena, const ord_specimen *specimen);

/* ---- clues.c ---- */

/* Only the op, its fields and the misfit, which is quicker. */
ord_clues ord_read_blame(ord_arena *scratch, ord_anatomy anatomy, const ord_query *query);
ord_clues ord_read_clues(ord_breeder *b, ord_arena *arena, ord_arena *scratch, ord_anatomy anatomy,
                         const ord_query *query);

/* ---- leads.c ---- */

/* Of an op that has some. */
ord_lead *ord_choose_lead(ord_breeder *b, const ord_goal *goal);
ord_lesson ord_keep_lead(ord_breeder *b, ord_arena *scratch, ord_specimen *specimen,
                         ord_anatomy anatomy, const ord_query *query, ord_depth depth,
                         const ord_clues *blame);

static inline bool ord_has_reached(const ord_goal *goal, ord_tier tier)
{
    return goal->best && goal->best->tier >= tier;
}

/* ---- Making and editing ---- */

typedef struct ord_surgery {
    ord_breeder *b;
    ord_arena *arena;
    ord_specimen *specimen;
    ord_anatomy anatomy;
    ord_placed at;
    const ord_clues *clues;
    bool is_blamed; /* The clues' fields are those of this op. */
} ord_surgery;

/* grow.c */
ord_specimen ord_grow_specimen(ord_breeder *b, ord_arena *arena, ord_goal *goal);
ord_organ *ord_grow_organ(ord_breeder *b, ord_arena *arena, ord_goal *goal);
/* Of an op that has leads: its best, or another accepted one. */
const ord_lead *ord_good_lead(ord_breeder *b, const ord_goal *goal);
/* A copy of the best that is known, or else a new one. It is no subject. */
ord_organ *ord_fetch_organ(ord_breeder *b, ord_arena *arena, ord_goal *goal);
/* Puts the specimen's root into a region of that op, with all that the op needs around it. */
bool ord_house(ord_breeder *b, ord_arena *arena, ord_specimen *specimen, ord_goal *parent);
/* For one more value of the field: mostly one that agrees with those that the op has. */
const ord_term *ord_suit(ord_breeder *b, ord_arena *arena, const ord_organ *organ, size_t index);
void ord_resize_filling(ord_breeder *b, ord_arena *arena, ord_organ *organ, size_t index,
                        size_t count);

/* imitate.c */
/* After an accepted specimen of another op of the dialect; its root is NULL if there is none. */
ord_specimen ord_imitate(ord_breeder *b, ord_arena *arena, ord_goal *goal);

/* cavities.c */
void ord_grow_cavity(ord_breeder *b, ord_arena *arena, const ord_organ *organ, ord_cavity *cavity);
/* A list that a block's arguments, or what it yields, might have to match. */
ord_term_list ord_guess_types(ord_breeder *b, ord_arena *arena, const ord_organ *organ,
                              const ord_cavity *cavity);
/* Shares the types out among the fields of that kind, as far as their rules allow. */
void ord_assign_types(ord_breeder *b, ord_arena *arena, ord_organ *organ, ord_field_kind kind,
                      ord_term_list types);
void ord_terminate(ord_breeder *b, ord_arena *arena, const ord_organ *organ, ord_cavity *cavity,
                   ord_goal *terminator);

/* ties.c */
typedef struct ord_tie {
    const ord_organ *organ;
    ord_term_list *list, before;
    const ord_schema_field *field; /* That of the list; NULL for a block's arguments. */
    size_t source; /* A field of the op; after those all operands, then all results. */
    bool takes_elements;
} ord_tie;
typedef ORD_VEC(ord_tie) ord_ties;

ord_ties ord_find_ties(ord_breeder *b, ord_arena *arena, ord_anatomy anatomy);
/* Each list that has not been edited itself follows its source. */
void ord_keep_ties(ord_breeder *b, ord_arena *arena, ord_ties ties);

/* Each edit returns whether it has changed something. */
typedef bool ord_surgery_fn(ord_surgery *s);

/* edits.c */
void ord_edit_specimen(ord_breeder *b, ord_arena *arena, ord_specimen *specimen,
                       const ord_clues *clues);
bool ord_is_named(const ord_surgery *s, size_t field);
/* A field for which the test holds, mostly one that the clues name; SIZE_MAX if there is none. */
size_t ord_aim(const ord_surgery *s, bool (*test)(const ord_schema_field *field));
/* One that the clues or the op suggest, or a common one. */
int64_t ord_suggest_number(const ord_surgery *s);
size_t ord_suggest_count(const ord_surgery *s, size_t near);

/* seats.c */
typedef struct ord_seat {
    const ord_term **type;
    const ord_organ *organ;
    const ord_schema_field *field; /* NULL for a block's argument. */
    size_t place;                  /* In its list. */
} ord_seat;
typedef ORD_VEC(ord_seat) ord_seats;

ord_seats ord_find_seats(const ord_surgery *s);
/* How likely it is to be what the clues speak of. */
size_t ord_seat_weight(const ord_surgery *s, const ord_seat *seat);
/* False, with nothing changed, unless it is another type and fits. It may be NULL. */
bool ord_seat_type(const ord_surgery *s, const ord_seat *seat, const ord_term *type);

/* mend.c */
ord_surgery_fn ord_mend_number, ord_mend_type;

/* edit_types.c and vary_type.c */
ord_surgery_fn ord_edit_one_type, ord_edit_all_types;
/* A type that stands in or near the op, or in the clues. */
const ord_term *ord_nearby_type(const ord_surgery *s);
/* These may return NULL. */
const ord_term *ord_vary_number_in(const ord_surgery *s, const ord_term *term);
/* One of the vocabulary with the same name. */
const ord_term *ord_namesake_of(ord_breeder *b, const ord_term *term);
const ord_term *ord_vary_type(const ord_surgery *s, const ord_term *type);
const ord_term *ord_blend_types(ord_breeder *b, ord_arena *arena, const ord_term *type,
                                const ord_term *other);
const ord_term *ord_with_shape(ord_breeder *b, const ord_term *type, ord_ints shape);

/* edit_attributes.c */
ord_surgery_fn ord_edit_attribute, ord_edit_extras;

/* edit_structure.c */
ord_surgery_fn ord_edit_count, ord_edit_signature, ord_edit_arguments, ord_edit_ending,
    ord_edit_contents, ord_edit_successors;

/* edit_surroundings.c */
ord_surgery_fn ord_edit_parent, ord_edit_away, ord_edit_symbol, ord_edit_supply;
/* One that the clues name, or else one of the list. */
ord_goal *ord_suggest_op(const ord_surgery *s, ord_goals goals, bool (*test)(const ord_goal *));

#endif
