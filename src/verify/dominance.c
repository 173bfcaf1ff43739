/* Step 7: every use inside an isolated op is dominated by its definition.
 *
 * As in MLIR, the ops of an unreachable block are not held to this. A use of a value from outside
 * the isolated op is left to the isolation check. */
#include "verify/verifier.h"

/* Where the walk stands in one of the regions that enclose it. */
struct ord_level {
    const ord_region *region;
    const ord_block *block;
    const ord_op *op;
    bool is_sound, is_ordered;
};

const ord_trait ord_trait_graph_regions = {.name = "graph-regions"};

static void enter_region(ord_check *check, const ord_region *region)
{
    ord_verifier *v = check->verifier;
    /* An op with no definition may hold a graph region, but no graph region has two blocks. */
    bool may_be_graph = !region->op->info || ord_op_flagged(region->op, ORD_MAY_HAVE_GRAPH_REGIONS);
    ord_level level = {
        .region = region, .is_sound = true, .is_ordered = region->num_blocks > 1 || !may_be_graph};
    for (const ord_block *block = region->first; block && level.is_sound; block = block->next)
        level.is_sound = ord_check_block_is_sound(check, block);
    if (level.is_sound && region->num_blocks > 1)
        ord_number_dominators(v, region);
    ORD_PUSH(&v->scratch, v->levels, level);
}

/* What is wrong with a use at the walk's position, or NULL. */
static const char *fault_of_use(const ord_verifier *v, const ord_value *value)
{
    const ord_block *home = ord_value_block(value);
    const ord_region *outermost = v->levels.items[0].region;
    if (!ord_region_contains(v, outermost, home->region))
        return NULL;
    size_t depth = v->regions[home->region->id].depth - v->regions[outermost->id].depth;
    if (depth >= v->levels.count || v->levels.items[depth].region != home->region)
        return "one in a region that does not enclose the use";

    const ord_level *level = &v->levels.items[depth];
    if (!level->is_sound)
        return NULL;
    if (level->block != home)
        return ord_block_dominates(v, home, level->block)
                   ? NULL
                   : "one in a block that not every path passes through";
    if (!value->op || !level->is_ordered || ord_state_of(v, value->op)->is_behind)
        return NULL;
    return value->op == level->op ? "its own result" : "one later in the block";
}

static void check_uses(ord_check *check, const ord_op *op)
{
    const ord_verifier *v = check->verifier;
    if (op->block->previous && !v->blocks[op->block->id].first)
        return;
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *value = op->operands[i];
        const char *fault = fault_of_use(v, value);
        if (!fault)
            continue;
        ord_check_fail(check, op, ORD_E_NOT_DOMINATED, ord_check_say(check, "operand #%zu", i),
                       "a definition that dominates the use", fault);
        ord_check_note_at(check, value->op ? value->op->at : value->block->at, "defined here");
    }
}

void ord_verify_dominance(ord_check *check, const ord_op *isolated)
{
    ord_verifier *v = check->verifier;
    ORD_WALK (walk, isolated) {
        if (walk.event == ORD_ENTER_REGION) {
            enter_region(check, walk.region);
        } else if (walk.event == ORD_LEAVE_REGION) {
            v->levels.count--;
        } else if (walk.event == ORD_ENTER_OP && walk.op != isolated) {
            ord_level *level = &v->levels.items[v->levels.count - 1];
            level->block = walk.block;
            level->op = walk.op;
            check_uses(check, walk.op);
            walk.skip = ord_op_flagged(walk.op, ORD_IS_ISOLATED);
        } else if (walk.event == ORD_LEAVE_OP && walk.op != isolated) {
            ord_state_of(v, walk.op)->is_behind = true;
        }
    }
}
