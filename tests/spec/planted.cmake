# Bugs in the specialiser; see ../planted.cmake.

ordeal_plant(dse-ignores-failures specialise/dead_stores.c "if (ord_is_check(last))"
  "if (ord_is_check(last) && last->num_successors > 1)
       return at_tops[ord_vertex_of(flow, last->successors[0])->number];
   if (ord_is_check(last))")
ordeal_plant(die-ignores-failures specialise/dead_ops.c "ord_edge edge = vertex->in[i];"
  "ord_edge edge = vertex->in[i]; if (ord_is_check(edge.branch)) continue;")
# The split comes one op before a condition, which the copy then runs again.
ordeal_plant(resume-one-early specialise/source.c "ord_block *rest = ord_split_block(op);"
  "if (!is_after && previous->previous && !may_be_checked_after(s, previous->previous))
       previous = (op = previous)->previous;
   ord_block *rest = ord_split_block(op);")
ordeal_plant(invert-verify specialise/guards.c "(pair->module, type, 0)" "(pair->module, type, 1)")

# These lose no check and no value, so only a run can see them.
ordeal_plant(trust-after-yield specialise/steps.c "effects & ORD_YIELDS &&" "false &&")
ordeal_plant(ignore-aliases specialise/steps.c "thing != other && ord_may_overlap(thing, other)" "false")
ordeal_plant(join-keeps-first specialise/known.c "into->kind && !ord_known_equal(into, with)"
  "into->kind && into->kind != with->kind")
