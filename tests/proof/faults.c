/* Showing that the comparison can fail: the verifier is given a definition with one thing wrong. */
#include "proof/faults.h"
#include "proof/graphs.h"
#include "proof/universes.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PARTS = 8 };

typedef struct faulty {
    ord_op_def ops[MODULE];
    const ord_trait *traits[MOST_PARTS];
    ord_field fields[MOST_PARTS];
    ord_trait trait;
    int planted, caught;
} faulty;

/* Starts from the true dialect, with lists for this op that may be edited. */
static ord_op_def *restore(faulty *f, int op)
{
    memcpy(f->ops, dialect, sizeof dialect);
    memset(f->traits, 0, sizeof f->traits);
    memset(f->fields, 0, sizeof f->fields);
    for (int i = 0; dialect[op].traits && dialect[op].traits[i]; i++)
        f->traits[i] = dialect[op].traits[i];
    for (int i = 0; dialect[op].fields[i].name; i++)
        f->fields[i] = dialect[op].fields[i];
    f->ops[op].traits = f->traits;
    f->ops[op].fields = f->fields;
    return &f->ops[op];
}

static void count(faulty *f, const char *owner, const char *fault, const char *part,
                  const char *catcher)
{
    printf("  %-9s %-28s %-16s %s\n", owner, fault, part, catcher ? catcher : "MISSED");
    f->planted++;
    f->caught += catcher != NULL;
}

static void try_dialect(faulty *f, int op, const char *fault, const char *part)
{
    const char *catcher = NULL;
    for (const universe *u = universes; !catcher && u < universes + num_universes; u++) {
        bool has_op = !u->forms && (op == FIXED || op == SPLIT);
        for (int i = 0; u->forms && i < u->num_forms; i++)
            has_op |= u->forms[i].kind == (kind)op;
        if (has_op && !prove_modules(u, u->small, f->ops, &(tally){.is_quiet = true}))
            catcher = u->name;
    }
    count(f, dialect[op].name, fault, part, catcher);
}

static void spoil_traits(faulty *f, int op)
{
    for (int i = 0; dialect[op].traits && dialect[op].traits[i]; i++) {
        const ord_trait *trait = dialect[op].traits[i];
        restore(f, op);
        /* Another trait may depend on it by name. */
        f->trait = (ord_trait){.name = strcmp(trait->name, "first") ? "nothing" : "first"};
        f->traits[i] = &f->trait;
        try_dialect(f, op, "without the trait", trait->name);
        if (!trait->dependent_traits || !*trait->dependent_traits)
            continue;
        f->trait = *trait;
        f->trait.dependent_traits++;
        try_dialect(f, op, "without the dependency of", trait->name);
    }
}

static void spoil_fields(faulty *f, int op)
{
    for (int i = 0; dialect[op].fields[i].name; i++) {
        const ord_field *field = &dialect[op].fields[i];
        restore(f, op);
        f->fields[i] = (ord_field){field->name, field->kind, .arity = field->arity};
        if (field->constraint || field->variable || field->blocks)
            try_dialect(f, op, "without the constraint on", field->name);
    }
}

static void spoil_box(faulty *f)
{
    for (int i = 0; i < 2; i++) {
        restore(f, BOX)->checks[i] = (ord_check_def){0};
        try_dialect(f, BOX, "without its", i ? "region verifier" : "verifier");
    }
    restore(f, BOX);
    f->traits[0] = dialect[BOX].traits[1];
    f->traits[1] = dialect[BOX].traits[0];
    try_dialect(f, BOX, "with two traits swapped", "");
}

static void spoil_graphs(faulty *f)
{
    static const char *const words[] = {[EDGE_DROPPED] = "with edges dropped",
                                        [LIST_EMPTIED] = "with an empty list for none",
                                        [LIST_LEFT_OUT] = "with none for an empty list",
                                        [NOT_STRUCTURAL] = "with nothing structural",
                                        [GROUP_MOVED] = "with a check moved earlier"};
    for (graph_fault fault = EDGE_DROPPED; fault < NUM_GRAPH_FAULTS; fault++) {
        const char *catcher = NULL;
        for (const family *at = families; !catcher && at < families + num_families; at++)
            if (!prove_graphs(at, at->small, fault, &(tally){.is_quiet = true}))
                catcher = at->name;
        count(f, "graphs", words[fault], "", catcher);
    }
}

bool catches_faults(void)
{
    faulty f = {0};
    puts("A wrong definition, and the first universe that catches it at the small bound:");
    for (int op = 0; op < MODULE; op++)
        spoil_traits(&f, op);
    spoil_fields(&f, FIXED);
    spoil_fields(&f, SPLIT);
    spoil_box(&f);
    spoil_graphs(&f);
    printf("%d of %d wrong definitions were caught.\n", f.caught, f.planted);
    return f.caught == f.planted;
}
