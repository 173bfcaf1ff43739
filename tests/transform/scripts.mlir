// Scripts for payload.mlir, which test_second_opinion.sh joins to each. A script changes the
// payload, or else says with which code it fails.

// Ops are matched by name.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["arith.addi", "t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// A match goes in post-order, and takes in the op that it searches.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %f = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
  %h = transform.structured.match ops{["scf.if", "t.then", "t.else"]} in %f : (!transform.any_op) -> !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %2 = transform.param.constant 2 -> !transform.any_param
  %3 = transform.param.constant 3 -> !transform.any_param
  %p = transform.merge_handles %1, %2, %3 : !transform.any_param
  transform.annotate %h "t.n" = %p : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// By attribute.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match attributes {tag = 1 : i8} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// By an attribute that is a property.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match attributes {value = 1 : index} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// By result type.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match filter_result_type = i32 in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// By one type for every operand.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["arith.addi", "t.pair", "t.then"]} filter_operand_types = [i32] in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// By a type for each operand.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["arith.addi"]} filter_operand_types = [i32, i32] in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// Those types are as many as the operands.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} filter_operand_types = [i32, i32] in %root : (!transform.any_op) -> !transform.any_op
  transform.yield
}

// -----

// A match searches one op.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
  %h = transform.structured.match ops{["t.pair"]} in %f : (!transform.any_op) -> !transform.any_op
  transform.yield
}

// -----

// A typed handle takes ops of its name.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.op<"t.pair">
  transform.annotate %h "t.seen" : !transform.op<"t.pair">
  transform.yield
}

// -----

// And no others.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
  transform.yield
}

// -----

// A test of the name passes.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.match.operation_name %h ["scf.if"] : !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// Or fails.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.match.operation_name %root ["scf.if"] : !transform.any_op
  transform.yield
}

// -----

// It tests one op.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.absent"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.match.operation_name %h ["scf.if"] : !transform.any_op
  transform.yield
}

// -----

// Parents: the nearest, the nth, by name, and isolated.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.then"]} in %root : (!transform.any_op) -> !transform.any_op
  %a = transform.get_parent_op %h : (!transform.any_op) -> !transform.any_op
  transform.annotate %a "t.a" : !transform.any_op
  %b = transform.get_parent_op %h {nth_parent = 2} : (!transform.any_op) -> !transform.any_op
  transform.annotate %b "t.b" : !transform.any_op
  %c = transform.get_parent_op %h {op_name = "builtin.module"} : (!transform.any_op) -> !transform.any_op
  transform.annotate %c "t.c" : !transform.any_op
  %d = transform.get_parent_op %h {isolated_from_above} : (!transform.any_op) -> !transform.any_op
  transform.annotate %d "t.d" : !transform.any_op
  transform.yield
}

// -----

// Parents repeat.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.then", "t.else"]} in %root : (!transform.any_op) -> !transform.any_op
  %p = transform.get_parent_op %h : (!transform.any_op) -> !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %n = transform.merge_handles %1, %1 : !transform.any_param
  transform.annotate %p "t.n" = %n : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// Unless they are deduplicated.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.then", "t.else"]} in %root : (!transform.any_op) -> !transform.any_op
  %p = transform.get_parent_op %h {deduplicate} : (!transform.any_op) -> !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %n = transform.merge_handles %1, %1 : !transform.any_param
  transform.annotate %p "t.n" = %n : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// The root has none.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %p = transform.get_parent_op %root : (!transform.any_op) -> !transform.any_op
  transform.yield
}

// -----

// Which may be allowed.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %p = transform.get_parent_op %root {allow_empty_results} : (!transform.any_op) -> !transform.any_op
  transform.annotate %p "t.never" : !transform.any_op
  transform.annotate %root "t.seen" : !transform.any_op
  transform.yield
}

// -----

// Results lead back to their op, once each.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %v = transform.get_result %h[all] : (!transform.any_op) -> !transform.any_value
  %d = transform.get_defining_op %v : (!transform.any_value) -> !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %n = transform.merge_handles %1, %1 : !transform.any_param
  transform.annotate %d "t.n" = %n : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// A position may count from the end.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %v = transform.get_result %h[-2] : (!transform.any_op) -> !transform.any_value
  %w = transform.get_result %h[0] : (!transform.any_op) -> !transform.any_value
  %x = transform.get_result %h[except(1)] : (!transform.any_op) -> !transform.any_value
  %y = transform.get_result %h[1] : (!transform.any_op) -> !transform.any_value
  %m = transform.merge_handles deduplicate %v, %w, %x, %y : !transform.any_value
  %d = transform.get_defining_op %m : (!transform.any_value) -> !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %n = transform.merge_handles %1, %1 : !transform.any_param
  transform.annotate %d "t.n" = %n : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// It is that of a result.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %v = transform.get_result %h[2] : (!transform.any_op) -> !transform.any_value
  transform.yield
}

// -----

// And names it once.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %v = transform.get_result %h[1, -1] : (!transform.any_op) -> !transform.any_value
  transform.yield
}

// -----

// A merge keeps the order of its operands.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %a = transform.structured.match ops{["t.else"]} in %root : (!transform.any_op) -> !transform.any_op
  %b = transform.structured.match ops{["t.then"]} in %root : (!transform.any_op) -> !transform.any_op
  %h = transform.merge_handles deduplicate %a, %b, %a : !transform.any_op
  %1 = transform.param.constant 1 -> !transform.any_param
  %2 = transform.param.constant 2 -> !transform.any_param
  %3 = transform.param.constant 3 -> !transform.any_param
  %p = transform.merge_handles deduplicate %1, %2, %1 : !transform.any_param
  transform.annotate %h "t.n" = %p : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// One parameter serves every target.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
  %p = transform.param.constant {k = [dense<1.5> : tensor<2xf32>]} -> !transform.any_param
  transform.annotate %h "t.n" = %p : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// An annotation replaces an attribute, or a property.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %p = transform.param.constant "new" -> !transform.any_param
  transform.annotate %h "tag" = %p : !transform.any_op, !transform.any_param
  %f = transform.structured.match attributes {sym_name = "ops"} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %f "sym_name" = %p : !transform.any_op, !transform.any_param
  transform.yield
}

// -----

// A typed parameter has that type.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %p = transform.param.constant 1 : i32 -> !transform.param<i64>
  transform.yield
}

// -----

// A type is a parameter too.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %p = transform.param.constant f16 -> !transform.type
  transform.annotate %root "t.n" = %p : !transform.any_op, !transform.type
  transform.yield
}

// -----

// Printing stops nothing.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.print %h {name = "pair"} : !transform.any_op
  transform.annotate %h "t.seen" : !transform.any_op
  transform.yield
}

// -----

// A loop that runs once or never goes; any other stays.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["scf.for", "scf.while"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.promote_if_one_iteration %h : !transform.any_op
  transform.yield
}

// -----

// What is no loop fails.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.loop.promote_if_one_iteration %root : !transform.any_op
  transform.yield
}

// -----

// But the loops beside it are promoted.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.pair", "scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.sequence %h : !transform.any_op failures(suppress) {
  ^bb0(%in: !transform.any_op):
    transform.loop.promote_if_one_iteration %in : !transform.any_op
  }
  transform.yield
}

// -----

// A handle to an op inside a consumed one is invalid.
// Fails: handle-consumed
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
  %in = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.promote_if_one_iteration %h : !transform.any_op
  transform.annotate %in "t.seen" : !transform.any_op
  transform.yield
}

// -----

// One that is made afterwards is valid.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.loop.promote_if_one_iteration %h : !transform.any_op
  %in = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %in "t.seen" : !transform.any_op
  transform.yield
}

// -----

// A consumed handle has no repeats.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
  %m = transform.merge_handles %h, %h : !transform.any_op
  transform.loop.promote_if_one_iteration %m : !transform.any_op
  transform.yield
}

// -----

// A sequence yields handles.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %r = transform.sequence %root : !transform.any_op -> !transform.any_op failures(propagate) {
  ^bb0(%in: !transform.any_op):
    %h = transform.structured.match ops{["t.pair"]} in %in : (!transform.any_op) -> !transform.any_op
    transform.yield %h : !transform.any_op
  }
  transform.annotate %r "t.seen" : !transform.any_op
  transform.yield
}

// -----

// It takes further handles of any kind.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %p = transform.param.constant 4 -> !transform.any_param
  transform.sequence %root, %p : !transform.any_op, !transform.any_param failures(propagate) {
  ^bb0(%in: !transform.any_op, %q: !transform.any_param):
    transform.annotate %in "t.n" = %q : !transform.any_op, !transform.any_param
  }
  transform.yield
}

// -----

// With none, it starts from the root.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.sequence failures(propagate) {
  ^bb0(%in: !transform.any_op):
    transform.annotate %in "t.seen" : !transform.any_op
  }
  transform.yield
}

// -----

// It propagates a failure.
// Fails: silenceable-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.sequence %root : !transform.any_op failures(propagate) {
  ^bb0(%in: !transform.any_op):
    transform.match.operation_name %in ["t.other"] : !transform.any_op
  }
  transform.yield
}

// -----

// Or suppresses it, and the failed op gives empty handles.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.sequence %root : !transform.any_op failures(suppress) {
  ^bb0(%in: !transform.any_op):
    %p = transform.get_parent_op %in : (!transform.any_op) -> !transform.any_op
    transform.annotate %p "t.never" : !transform.any_op
    transform.annotate %in "t.seen" : !transform.any_op
  }
  transform.yield
}

// -----

// One that fails yields empty handles.
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.sequence %root : !transform.any_op failures(suppress) {
  ^bb0(%in: !transform.any_op):
    %r = transform.sequence %in : !transform.any_op -> !transform.any_op failures(propagate) {
    ^bb0(%deep: !transform.any_op):
      transform.match.operation_name %deep ["t.other"] : !transform.any_op
      transform.yield %deep : !transform.any_op
    }
    transform.annotate %r "t.never" : !transform.any_op
    transform.annotate %in "t.seen" : !transform.any_op
  }
  transform.yield
}

// -----

// A definite failure is not suppressed.
// Fails: definite-failure
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %none = transform.structured.match ops{["t.absent"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.sequence %none : !transform.any_op failures(suppress) {
  ^bb0(%in: !transform.any_op):
    transform.match.operation_name %in ["t.other"] : !transform.any_op
  }
  transform.yield
}

// -----

// An include runs each time with its own handles.
transform.named_sequence @up(%root: !transform.any_op {transform.readonly}) -> !transform.any_op {
  %p = transform.get_parent_op %root : (!transform.any_op) -> !transform.any_op
  transform.yield %p : !transform.any_op
}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %h = transform.structured.match ops{["t.then"]} in %root : (!transform.any_op) -> !transform.any_op
  %a = transform.include @up failures(propagate) (%h) : (!transform.any_op) -> !transform.any_op
  %b = transform.include @up failures(propagate) (%a) : (!transform.any_op) -> !transform.any_op
  transform.annotate %a "t.a" : !transform.any_op
  transform.annotate %b "t.b" : !transform.any_op
  transform.yield
}

// -----

// It propagates a failure.
// Fails: silenceable-failure
transform.named_sequence @f(%root: !transform.any_op {transform.readonly}) {
  transform.match.operation_name %root ["t.other"] : !transform.any_op
  transform.yield
}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.include @f failures(propagate) (%root) : (!transform.any_op) -> ()
  transform.yield
}

// -----

// Or suppresses it.
transform.named_sequence @f(%root: !transform.any_op {transform.readonly}) {
  transform.match.operation_name %root ["t.other"] : !transform.any_op
  transform.annotate %root "t.seen" : !transform.any_op
  transform.yield
}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.include @f failures(suppress) (%root) : (!transform.any_op) -> ()
  transform.yield
}

// -----

// It consumes what its callee is marked to.
// Fails: handle-consumed
transform.named_sequence @f(%root: !transform.any_op {transform.consumed}) {
  transform.sequence %root : !transform.any_op failures(suppress) {
  ^bb0(%in: !transform.any_op):
    transform.loop.promote_if_one_iteration %in : !transform.any_op
  }
  transform.yield
}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %a = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  %b = transform.structured.match ops{["t.pair"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.include @f failures(propagate) (%a) : (!transform.any_op) -> ()
  transform.annotate %b "t.seen" : !transform.any_op
  transform.yield
}

// -----

// Its callee may be in another module.
module @library attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%root: !transform.any_op {transform.readonly}) {
    transform.annotate %root "t.seen" : !transform.any_op
    transform.yield
  }
}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.include @library::@f failures(propagate) (%root) : (!transform.any_op) -> ()
  transform.yield
}

// -----

// It has a body.
// Fails: definite-failure
transform.named_sequence @f(!transform.any_op {transform.readonly})
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  transform.include @f failures(propagate) (%root) : (!transform.any_op) -> ()
  transform.yield
}
