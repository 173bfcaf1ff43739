# The planted bugs: bug(NAME KIND FILE SOUND FAULTY [LEAD]).
#
# SOUND is an expression of src/FILE, or statements if it ends in a semicolon. If it stands there
# more than once, LEAD is the text just before it. A second row of one name is a second edit.
# A kind that ends in * changes only the verdict, so nothing but a mutant's claim can show it.

# ---- A missing null or bounds test ----

bug(switch-without-values unguarded dialects/cf.c "values ? ord_attr_type(values) : NULL"
    "ord_attr_type(values)")
bug(switch-short-of-groups unguarded dialects/cf.c "ORD_MIN(groups, cases)" "cases")
bug(group-past-rank unguarded dialects/memref_views.c "*next >= expanded.count" "false")
bug(dma-short-of-operands unguarded dialects/memref_access.c "d->next == d->operands.count" "false")
bug(declaration-without-visibility unguarded dialects/func.c "!visibility" "false")
bug(flag-without-results unguarded spec/verify_ops.c "results.count" "true" "*last = ")

# ---- An off-by-one ----

bug(case-past-last off-by-one dialects/scf.c "i < cases.count" "i <= cases.count")
bug(unit-past-last off-by-one dialects/memref_views.c "next < expanded.count"
    "next <= expanded.count")
bug(index-at-extent off-by-one* buf/verify.c "first < extent - reach" "first <= extent - reach")
bug(slice-at-extent off-by-one* dialects/memref_views.c "furthest < shape.items[i]"
    "furthest <= shape.items[i]")

# ---- A rank assumed ----

bug(shapes-of-one-rank rank traits/shapes.c "left.count == right.count" "true")
bug(transpose-keeps-rank rank dialects/memref_views.c "to.count == from.count" "true")
bug(cast-of-ranked rank dialects/memref_views.c "ord_type_is_ranked(from) && ord_type_is_ranked(to)"
    "true")
bug(constant-of-rank-one rank dialects/arith.c "i < ord_type_shape(type).count" "i < 1")

# ---- Output in the order of addresses, as from a set of pointers ----

bug(keys-by-address order dialects/common.c "ord_term_items(dictionary)"
    "((ord_terms){planted_sort(check, ord_term_items(dictionary).items,
                               ord_term_items(dictionary).count / 2, 2),
                  ord_term_items(dictionary).count})")
bug(symbols-by-address order verify/symbols.c "ORD_EACH_OP (op, block)
                define(t, scope, op);"
    "for (const ord_op *const *op = planted_ops(t->check, block); *op; op++) define(t, scope, *op);")
bug(uses-by-address order verify/dominance.c "op->operands[i]"
    "((ord_value *const *)planted_sort(check, op->operands, op->num_operands, 1))[i]")
bug(effects-by-address order dialects/memref_access.c "ord_op_next(child)"
    "planted_next(check, child)")
bug(effects-by-address order dialects/memref_access.c
    "ord_block_first_op(ord_region_entry(ord_op_region(op, 0)))"
    "*planted_ops(check, ord_region_entry(ord_op_region(op, 0)))")

# ---- An uninitialised read ----

bug(order-unset unset dialects/memref_views.c "ord_check_ints(check, from.count)"
    "planted_unset(check, from.count)")
bug(order-unset unset dialects/memref_views.c "permutes == ORD_YES && fits"
    "permutes != ORD_NO && fits")
bug(strides-unset unset dialects/memref_layouts.c "ord_check_ints(check, shape.count + 1)"
    "planted_unset(check, shape.count + 1)")
bug(strides-unset unset dialects/memref_layouts.c "!wanted.is_known" "false")
bug(roots-unset unset buf/verify.c "ORD_NEW(&v->scratch, const ord_value *, v->module->num_ops)"
    "(const ord_value **)planted_unset(check, v->module->num_ops)")
bug(symbol-count-unset unset dialects/memref_access.c
    "ord_ints_num_dynamic((ord_ints){layout->ints, layout->num_ints})" "*planted_unset(check, 1)")

# ---- A leak on the path of an error ----

bug(return-note-leaks leak dialects/func.c "\"the function\"" "strdup(\"the function\")"
    "ord_op_all_operands(op)))
        ord_check_note(check, function, ")
bug(weights-leak leak dialects/cf.c "ord_check_show(check, attr)"
    "strdup(ord_check_show(check, attr))")
bug(permutation-leaks leak dialects/memref_views.c "ord_check_ints(check, rank)"
    "calloc(rank + 1, sizeof(int64_t))")
bug(permutation-leaks leak dialects/memref_views.c "return ORD_YES;" "free(taken); return ORD_YES;")
bug(parents-leak leak traits/placement.c "wanted" "strdup(wanted)" "\"%s%s'%s'\", ")

# ---- A loop that never ends ----

bug(empty-flag-loops hang dialects/arith.c "if (!*known)
            return ORD_NO;" "if (!flag.length) { end--; continue; } if (!*known) return ORD_NO;")
bug(view-cycle-loops hang buf/verify.c "why_unseen(check, op, source)"
    "({ for (const ord_op *at = source->op; ord_op_is(at, \"buf.decl\") || ord_op_is(at, \"buf.data\");)
            at = at->num_operands ? at->operands[0]->op : NULL;
        why_unseen(check, op, source); })")
bug(zero-alignment-loops hang dialects/memref.c "value > 0 && !(value & (value - 1))"
    "({ volatile int64_t left = value; while (left % 2 == 0) left /= 2; left == 1; })")
bug(negative-group-loops hang verify/structure.c "total += attr->ints[i];"
    "for (volatile int64_t left = attr->ints[i]; left; left--) total++;")

# ---- An early return that hides a second error ----

bug(operands-hide-the-rest early-return* verify/structure.c
    "check_count(check, op, ORD_FIELD_RESULT, &results)"
    "({ if (!operands_fit) return; check_count(check, op, ORD_FIELD_RESULT, &results); })")
bug(first-use-only early-return* verify/dominance.c "check_uses(check, walk.op);"
    "if (!check->failed) check_uses(check, walk.op);")
bug(first-symbol-only early-return* verify/symbols.c "ord_check_once_verified(t->check, user, verify_use, use);"
    "if (!t->check->failed) ord_check_once_verified(t->check, user, verify_use, use);")
bug(first-exit-only early-return* traits/flow.c "check_exit(check, op, block, exit);"
    "check_exit(check, op, block, exit); if (planted_has_failed(check)) return;")
