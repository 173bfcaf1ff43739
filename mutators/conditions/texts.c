/* Strings and streams, and the loops that scan them. */
#include "conditions/scene.h"

static const ord_term *draw_text(ord_author *a, size_t most)
{
    static const char bytes[] = "aab%0 \n\"\xFF";
    char text[ORD_MOST_CELLS];
    size_t length = ord_author_below(a, most + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = bytes[ord_author_below(a, sizeof bytes - 1)];
    return ord_make_string(a->e->module, (ord_span){text, length});
}

/* Sums what it reads, until it meets `end`. */
static void scan(ord_author *a, const ord_belief *source, uint64_t end)
{
    ord_value *limit = ord_emit_index(a->place, ord_author_one_in(a, 2) ? 4 : ORD_MOST_CELLS);
    ord_loop loop = ord_loop_begin(a, limit, ord_author_value(a, ord_scene_word(a)));
    ord_value *byte =
        source->kind == ORD_VIEW
            ? ord_spot_load(a, (ord_spot){source, .index = loop.counter})
            : ord_author_apply(a, ORD_SPEC_READ, ORD_USING(source->value), source->value->type);
    if (loop.exit)
        ord_loop_leave_if(a, &loop, ord_scene_test(a, ORD_EQ, byte, end), loop.carried);
    if (ord_author_one_in(a, 2)) {
        ord_fork fork = ord_fork_begin(a, ord_scene_test(a, ORD_EQ, byte, 'a'));
        ord_author_write(a);
        ord_fork_else(a, &fork, NULL);
        ord_fork_end(a, &fork, NULL);
    }
    ord_value *word = ord_author_convert(a, byte, ord_scene_word(a));
    ord_value *sum = ord_author_apply(a, "arith.addi", ORD_USING(loop.carried, word), word->type);
    ord_scene_put(a, ord_loop_end(a, &loop, sum));
}

static void write_string(ord_author *a)
{
    size_t at = ord_author_one_in(a, 3) ? 1 : 0;
    const ord_term *text = draw_text(a, ORD_MOST_CELLS - 1 - at);
    uint64_t cells[ORD_MOST_CELLS] = {'b'};
    for (size_t i = 0; i <= text->length; i++)
        cells[at + i] = (unsigned char)text->text[i];
    const ord_belief *view = ord_view_holding(a, ord_int_type(a->e, 8), cells, ORD_MOST_CELLS);
    ord_op_set_attr(ord_claim_place(a, view, at, text->length + 1), "value", text);
    if (ord_author_one_in(a, 3))
        ord_scene_put(a, ord_spot_load(a, (ord_spot){view, .at = at + text->length}));
    else
        scan(a, view, 0);
}

/* Only the entry has one, at a place that runs once, as no two conditions may name a stream. */
static const ord_belief *open_stream(ord_author *a)
{
    const ord_term *i32 = ord_int_type(a->e, 32);
    if (a->depth)
        return NULL;
    ord_value *holder =
        ord_scene_input(a, ord_shaped_type(a->e, ORD_TYPE_MEMREF, ORD_INTS(2), i32));
    if (!holder)
        return NULL;
    int64_t at = (int64_t)ord_author_below(a, 2);
    ord_op *op = ord_emit(a->place, ORD_SPEC_ASSUME_STREAM, ORD_USING(holder));
    ord_op_set_int(op, "offset", at);
    ord_op_set_attr(op, "contents", draw_text(a, 5));
    ord_value *index = ord_emit_index(a->place, at);
    ord_value *descriptor = ord_emit_value(a->place, "memref.load", ORD_USING(holder, index), i32);
    return ord_believe(a, (ord_belief){.kind = ORD_DESCRIPTOR, .value = descriptor});
}

static void read_byte(ord_author *a, ord_value *descriptor)
{
    ord_scene_put(a, ord_author_apply(a, ORD_SPEC_READ, ORD_USING(descriptor), descriptor->type));
}

/* Reads that are not sure to happen, or may be of another stream, leave the position unknown. */
static void read_perhaps(ord_author *a, ord_value *descriptor)
{
    if (ord_author_one_in(a, 3)) {
        ord_value *condition = ord_author_condition(a);
        ord_value *other = ord_emit_binary_with(a->place, "arith.addi", descriptor, 1);
        read_byte(a, ord_emit_value(a->place, "arith.select",
                                    ORD_USING(condition, descriptor, other), other->type));
        return;
    }
    ord_fork fork = ord_fork_begin(a, ord_author_condition(a));
    read_byte(a, descriptor);
    ord_fork_else(a, &fork, NULL);
    ord_fork_end(a, &fork, NULL);
}

static void write_reads(ord_author *a)
{
    const ord_belief *stream = ord_recall(a, ORD_DESCRIPTOR, NULL, NULL);
    if (!stream || ord_author_one_in(a, 8))
        stream = open_stream(a);
    for (bool goes_on = stream; goes_on; goes_on = !ord_author_one_in(a, 2)) {
        size_t drawn = ord_author_below(a, 6);
        if (drawn < 2)
            scan(a, stream, UINT32_MAX);
        else if (drawn == 2)
            read_perhaps(a, stream->value);
        else
            read_byte(a, stream->value);
    }
}

const ord_phrase ord_text_phrases[] = {
    {NULL, 8, write_string},
    {NULL, 13, write_reads},
    {.weight = 0},
};
