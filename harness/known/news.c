/* What a run has to say of the known findings. */
#include "known/known.h"
#include "system/fields.h"

/* One whose reproducer fails in another way counts as the finding that it became. */
static bool is_in(const json_t *entry, ord_state state)
{
    return ord_state_named(ord_text_field(entry, "state")) == state &&
           !json_object_get(entry, "became");
}

static size_t count(const json_t *known, ord_state state)
{
    const json_t *entries = json_object_get(known, "findings");
    size_t found = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        found += is_in(json_array_get(entries, i), state);
    return found;
}

const char *ord_describe_known(ord_arena *arena, const json_t *known)
{
    size_t untried = count(known, ORD_STATE_UNTRIED);
    return ord_format(arena, "%zu new, %zu returned, %zu known, %zu fixed%s, going by %s",
                      count(known, ORD_STATE_NEW), count(known, ORD_STATE_RETURNED),
                      count(known, ORD_STATE_KNOWN), count(known, ORD_STATE_FIXED),
                      untried ? ord_format(arena, ", %zu not tested", untried) : "",
                      ord_text_field(known, "file"));
}

static void put_list(ord_buffer *text, const json_t *known, ord_state state, const char *heading)
{
    const json_t *entries = json_object_get(known, "findings");
    if (count(known, state))
        ord_buffer_format(text, "\n%s:\n", heading);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (is_in(entry, state))
            ord_buffer_format(text, "  %s: %s\n", ord_text_field(entry, "kind"),
                              ord_text_field(entry, "signature"));
    }
}

/* Those that have that field, which names another signature. */
static void put_pairs(ord_buffer *text, const json_t *known, const char *field, const char *heading)
{
    const json_t *entries = json_object_get(known, "findings");
    for (size_t i = 0, shown = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (json_object_get(entry, field))
            ord_buffer_format(text, "%s  %s: %s, %s %s\n", shown++ ? "" : heading,
                              ord_text_field(entry, "kind"), ord_text_field(entry, "signature"),
                              field, ord_text_field(entry, field));
    }
}

const char *ord_known_news(ord_arena *arena, const json_t *known, const char *how)
{
    ord_buffer text = {.arena = arena};
    const char *file = ord_text_field(known, "file");
    put_pairs(&text, known, "was", "\nThe same, as this build shows it:\n");
    put_pairs(&text, known, "became", "\nNow failing in another way:\n");
    put_list(&text, known, ORD_STATE_FIXED, "Now fixed");
    put_list(&text, known, ORD_STATE_UNTRIED,
             "Known, but not met, and with no reproducer that this run has tried");
    if (ord_flag_field(known, "updated"))
        ord_buffer_format(&text, "\n%s is up to date.\n", file);
    else if (count(known, ORD_STATE_NEW) || count(known, ORD_STATE_RETURNED) ||
             count(known, ORD_STATE_FIXED))
        ord_buffer_format(&text, "\nTo record this in %s, %s\n", file, how);
    return ord_buffer_text(&text);
}
