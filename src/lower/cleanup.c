/* The clean-up after lowering: flat buffers, and alias chains of one step. */
#include "lower/lower.h"

static void take_from_root(ord_pass_run *run, const void *roots, ord_op *data)
{
    const ord_value *source = data->operands[0];
    ord_value *root = ord_root_of(roots, source);
    if (!root)
        ord_pass_refuse(run, data, "operand", "a parameter, an alloc or a decl",
                        "a buffer whose storage is not known here", source->op);
    if (root == source)
        return;
    root = ord_forwarded(run, root);
    ord_value *pointer =
        ord_type_is_pointer(root->type) ? root : ord_emit_data(ord_place_before(data), root);
    ord_replace(run, data->results[0], pointer);
    ord_op_detach(data);
}

void ord_lower_cleanup(ord_pass_run *run)
{
    ord_root_map roots = ord_root_map_build(&run->scratch, run->module);
    ord_linearise(
        run, (ord_linearising){.keeps_offset = true, .at_data = take_from_root, .user = &roots});
}
