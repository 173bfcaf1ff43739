/* Drawing, changing and spelling scenarios. */
#include "oracles/scenario.h"
#include "input/world.h"
#include "ir/walk.h"
#include "oracles/trial_inputs.h"
#include "output/values.h"
#include "spec/spec.h"
#include "support/map.h"
#include "system/keeper.h"

#include <inttypes.h>

enum { MOST_NUMBERS_SPELLED = 64 };

bool ord_may_be_called(const ord_op *function)
{
    if (!ord_function_has_body(function))
        return false;
    ORD_EACH_NESTED (op, function->module->root) {
        const ord_term *assume = op->num_regions ? NULL : ord_op_peek_attr(op, "assume");
        if (assume && assume->kind == ORD_ATTR_SYMBOL_REF &&
            ord_span_equal(ord_term_span(assume->children[0]), ord_name_of(function)))
            return false;
    }
    return true;
}

/* `other_than` only if there is no other. */
static const ord_op *some_function(const ord_runner *r, ord_random *random, const ord_term *type,
                                   const ord_op *other_than)
{
    const ord_op *chosen = other_than;
    size_t seen = 0;
    ORD_EACH_OP (op, r->module->root->regions[0]->first)
        if (op != other_than && ord_function_has_body(op) &&
            ord_term_equal(ord_function_type(op), type) && ord_random_keeps(random, &seen) &&
            ord_may_be_called(op))
            chosen = op;
    return chosen;
}

bool ord_scenario_draw(const ord_runner *r, const ord_tried_function *entry, size_t number,
                       ord_scenario *scenario)
{
    ord_span name = ord_name_of(entry->op);
    ord_random random = ord_random_for(ord_hash(name.text, name.length, 0), number);
    *scenario =
        (ord_scenario){entry, .arguments = ORD_NEW(r->arena, ord_datum, entry->num_parameters)};
    for (size_t i = 0; i < entry->num_parameters; i++) {
        const ord_form *form = &entry->forms[i];
        const ord_op *function =
            form->kind == ORD_FORM_FUNCTION ? some_function(r, &random, form->type, NULL) : NULL;
        if (function)
            scenario->arguments[i].function = ord_name_of(function);
        else if (!ord_trial_input(r->arena, name, number, i, form, &scenario->arguments[i]))
            return false;
    }
    return true;
}

ord_scenario ord_scenario_copy(ord_arena *arena, const ord_scenario *scenario)
{
    size_t count = scenario->entry->num_parameters;
    ord_scenario copy = {scenario->entry, .arguments = ord_arena_copy(arena, scenario->arguments,
                                                                      count, sizeof(ord_datum))};
    for (ord_datum *datum = copy.arguments; count--; datum++) {
        datum->bytes = ord_bytes_copy(arena, datum->bytes);
        datum->numbers.items =
            ord_arena_copy(arena, datum->numbers.items, datum->numbers.count, sizeof(ord_cell));
    }
    for (size_t i = 0; i < scenario->world.streams.count; i++)
        ORD_PUSH(arena, copy.world.streams, scenario->world.streams.items[i]);
    for (size_t i = 0; i < scenario->world.writes.count; i++)
        ORD_PUSH(arena, copy.world.writes, scenario->world.writes.items[i]);
    return copy;
}

/* ---- Settings ---- */

ord_given_stream *ord_scenario_stream(const ord_scenario *scenario, int32_t descriptor)
{
    for (size_t i = 0; i < scenario->world.streams.count; i++)
        if (scenario->world.streams.items[i].descriptor == descriptor)
            return &scenario->world.streams.items[i];
    return NULL;
}

/* Copies share their streams' bytes, so it makes new ones. */
static void set_stream(ord_arena *arena, ord_scenario *scenario, const ord_setting *setting)
{
    if (!ord_scenario_stream(scenario, setting->descriptor))
        ORD_PUSH(arena, scenario->world.streams, (ord_given_stream){setting->descriptor, {"", 0}});
    ord_span *bytes = &ord_scenario_stream(scenario, setting->descriptor)->bytes;
    size_t at = setting->write.at;
    if (setting->write.cell.bits == ORD_END_OF_STREAM) {
        bytes->length = ORD_MIN(bytes->length, at);
        return;
    }
    size_t length = ORD_MAX(bytes->length, at + 1);
    char *changed = memcpy(ORD_NEW(arena, char, length), bytes->text, bytes->length);
    changed[at] = (char)setting->write.cell.bits;
    *bytes = (ord_span){changed, length};
}

void ord_scenario_set(ord_arena *arena, ord_scenario *scenario, const ord_setting *setting)
{
    const ord_scripted_write *write = &setting->write;
    if (setting->kind == ORD_SETS_STREAM)
        set_stream(arena, scenario, setting);
    else if (setting->kind == ORD_SETS_NUMBER)
        scenario->arguments[write->argument].numbers.items[0] = write->cell;
    else if (setting->kind == ORD_SETS_FUNCTION)
        scenario->arguments[write->argument].function = ord_name_of(setting->function);
    else if (write->yield || write->global.text)
        ord_add_scripted_write(arena, &scenario->world, *write);
    else
        ord_bytes_set(scenario->arguments[write->argument].bytes, write->at, write->numeric,
                      write->cell);
}

static const ord_op *function_at(const ord_runner *r, uint64_t address)
{
    ORD_EACH_OP (op, r->module->root->regions[0]->first)
        if (ord_function_has_body(op) && ord_function_address(ord_name_of(op)) == address)
            return op;
    return NULL;
}

/* The sign alone tells one zero from the other, and is lost by a compare that is too narrow. */
static uint64_t vary_number(ord_random *random, ord_numeric numeric, uint64_t bits)
{
    uint64_t top = ord_bits_top(numeric.width);
    const uint64_t others[] = {bits ^ top, bits ^ 1, bits + 1, bits - 1};
    bool is_zero = numeric.fraction && !(bits & ~top);
    return (is_zero ? others[0] : ORD_PICK(random, others)) & ord_bits_mask(numeric.width);
}

ord_setting ord_setting_vary(const ord_runner *r, ord_random *random, ord_setting setting)
{
    ord_cell *cell = &setting.write.cell;
    const ord_op *function = setting.kind == ORD_SETS_FUNCTION   ? setting.function
                             : setting.write.numeric.width == 64 ? function_at(r, cell->bits)
                                                                 : NULL;
    if (function) {
        setting.function = some_function(r, random, ord_function_type(function), function);
        cell->bits = ord_function_address(ord_name_of(setting.function));
    } else if (setting.kind != ORD_SETS_STREAM) {
        *cell = (ord_cell){.bits = vary_number(random, setting.write.numeric, cell->bits)};
    } else if (cell->bits != ORD_END_OF_STREAM && ord_one_in(random, 2)) {
        cell->bits = ORD_END_OF_STREAM;
    } else {
        cell->bits = vary_number(random, ORD_I8, cell->bits);
    }
    return setting;
}

/* ---- As a command line ---- */

/* In the target's own numbers, as the write may have been aimed through a view of another type. */
static void write_scripted(ord_buffer *out, const ord_module *module, const ord_scenario *scenario,
                           const ord_scripted_write *write)
{
    const ord_op *global =
        write->global.text ? ord_find_top_symbol(module, "memref.global", write->global) : NULL;
    ord_form form = global ? ord_form_of(ord_op_peek_attr(global, "type"), out->arena)
                           : scenario->entry->forms[write->argument];
    const char *target = global ? ord_format(out->arena, "@%s", write->global.text)
                                : ord_format(out->arena, "%zu", write->argument);
    size_t size = ord_numeric_bytes(write->numeric), each = ord_numeric_bytes(form.numeric);
    ord_bytes bytes =
        ord_bytes_of(out->arena, write->numeric,
                     (ord_cells){&(ord_cell){write->cell.bits, write->cell.is_poison}, 1});
    for (size_t at = 0; at < size; at += each) {
        ord_buffer word = {.arena = out->arena};
        ord_buffer_format(&word, "%" PRIu64 ":%s[%zu]=", write->yield, target,
                          (write->at + at) / each);
        ord_write_stored(&word, &form, bytes, at);
        ord_buffer_format(out, " --at-yield %s",
                          ord_shell_quote(out->arena, ord_buffer_text(&word)));
    }
}

void ord_write_scenario(ord_buffer *out, const ord_module *module, const ord_scenario *scenario)
{
    const ord_tried_function *entry = scenario->entry;
    ord_buffer_format(out, " --entry %s", ord_shell_quote(out->arena, ord_name_of(entry->op).text));
    ord_write_arguments(out, entry->forms, scenario->arguments, entry->num_parameters,
                        MOST_NUMBERS_SPELLED);
    for (size_t i = 0; i < scenario->world.streams.count; i++) {
        ord_given_stream stream = scenario->world.streams.items[i];
        ord_buffer_format(out, " --stream %" PRId32 "=0x", stream.descriptor);
        for (size_t k = 0; k < stream.bytes.length; k++)
            ord_buffer_format(out, "%02X", (unsigned char)stream.bytes.text[k]);
    }
    for (size_t i = 0; i < scenario->world.writes.count; i++)
        write_scripted(out, module, scenario, &scenario->world.writes.items[i]);
}
