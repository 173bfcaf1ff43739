/* Copying specimens, and looking into them. */
#include "reach/breeder.h"

ord_term_list ord_copy_terms(ord_arena *arena, ord_term_list terms)
{
    return (ord_term_list){ord_arena_copy(arena, terms.items, terms.count, sizeof(void *)),
                           terms.count, terms.count};
}

ord_organ *ord_copy_organ(ord_arena *arena, const ord_organ *organ)
{
    if (!organ)
        return NULL;
    ord_organ *copy = ord_arena_copy(arena, organ, 1, sizeof *organ);
    copy->fillings =
        ord_arena_copy(arena, organ->fillings, ord_num_fields(organ), sizeof(ord_filling));
    for (size_t i = 0; i < ord_num_fields(organ); i++) {
        copy->fillings[i].terms = ord_copy_terms(arena, organ->fillings[i].terms);
        copy->fillings[i].definer = ord_copy_organ(arena, organ->fillings[i].definer);
    }
    copy->cavities.items =
        ord_arena_copy(arena, organ->cavities.items, organ->cavities.count, sizeof(ord_cavity));
    copy->cavities.capacity = organ->cavities.count;
    for (size_t i = 0; i < organ->cavities.count; i++) {
        ord_cavity *cavity = &copy->cavities.items[i];
        cavity->arguments = ord_copy_terms(arena, cavity->arguments);
        cavity->inner = ord_copy_organ(arena, cavity->inner);
        cavity->terminator = ord_copy_organ(arena, cavity->terminator);
    }
    copy->successor_arguments = ord_copy_terms(arena, organ->successor_arguments);
    copy->symbol = ord_copy_organ(arena, organ->symbol);
    return copy;
}

ord_specimen ord_copy_specimen(ord_arena *arena, const ord_specimen *specimen)
{
    ord_specimen copy = *specimen;
    copy.root = ord_copy_organ(arena, specimen->root);
    copy.parent = NULL;
    return copy;
}

static void dissect(ord_arena *arena, ord_anatomy *anatomy, ord_organ **link, ord_organ *holder,
                    ord_cavity *cavity)
{
    ord_organ *organ = *link;
    if (!organ)
        return;
    ORD_PUSH(arena, *anatomy, (ord_placed){organ, link, holder, cavity});
    for (size_t i = 0; i < organ->cavities.count; i++) {
        ord_cavity *own = &organ->cavities.items[i];
        dissect(arena, anatomy, &own->inner, organ, own);
        dissect(arena, anatomy, &own->terminator, organ, own);
    }
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        dissect(arena, anatomy, &organ->fillings[i].definer, NULL, NULL);
    dissect(arena, anatomy, &organ->symbol, NULL, NULL);
}

ord_anatomy ord_dissect(ord_arena *arena, ord_specimen *specimen)
{
    ord_anatomy anatomy = {0};
    dissect(arena, &anatomy, &specimen->root, NULL, NULL);
    return anatomy;
}

ord_placed ord_subject_in(ord_anatomy anatomy)
{
    for (size_t i = 0; i < anatomy.count; i++)
        if (anatomy.items[i].organ->is_subject)
            return anatomy.items[i];
    return (ord_placed){0};
}

ord_term_list ord_terms_in(ord_arena *arena, const ord_organ *organ, ord_field_kind kind)
{
    ord_term_list types = {0};
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        for (size_t k = 0;
             ord_field_of(organ, i)->kind == kind && k < organ->fillings[i].terms.count; k++)
            ORD_PUSH(arena, types, organ->fillings[i].terms.items[k]);
    return types;
}

ord_filling *ord_filling_named(const ord_organ *organ, const char *name)
{
    for (size_t i = 0; i < ord_num_fields(organ); i++)
        if (ord_field_of(organ, i)->kind == ORD_FIELD_ATTRIBUTE &&
            strcmp(ord_field_of(organ, i)->name, name) == 0)
            return &organ->fillings[i];
    return NULL;
}

void ord_set_filling(ord_arena *arena, ord_filling *filling, const ord_term *term)
{
    filling->terms.count = 0;
    ORD_PUSH(arena, filling->terms, term);
}
