// An op with no definition may be a terminator, need none, or hold a graph.
"func.func"() <{function_type = () -> (), sym_name = "ends"}> ({
  "toy.branch"()[^next] : () -> ()
^next:
  "toy.end"() : () -> ()
}) : () -> ()
"toy.graph"() ({
  %a = "arith.addi"(%b, %b) : (i8, i8) -> i8
  %b = "arith.addi"(%a, %a) : (i8, i8) -> i8
}) : () -> ()
"toy.empty"() ({
^block:
}) : () -> ()

// -----

// mlir-opt differs: it knows no allocation scope but those that are registered.
"toy.scope"() ({
  %0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<f32>
}) : () -> ()

// -----

// It may be a symbol table.
"toy.table"() ({
  "func.func"() <{function_type = () -> (), sym_name = "inner", sym_visibility = "private"}> ({
  }) : () -> ()
}) : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "inner", sym_visibility = "private"}> ({
}) : () -> ()

// -----

// mlir-opt differs: it takes every such op with one region for a table that hides @outer.
"func.func"() <{function_type = () -> (), sym_name = "outer", sym_visibility = "private"}> ({
}) : () -> ()
"toy.scope"() ({
  "func.call"() <{callee = @outer}> : () -> ()
}) : () -> ()

// -----

// Table or not, nothing defines this name.
"toy.scope"() ({
  // expected-error @below {{undefined-symbol}}
  "func.call"() <{callee = @nowhere}> : () -> ()
}) : () -> ()

// -----

// Its nested ops are verified.
"toy.scope"() ({
  // expected-error @below {{operand-count}}
  %0 = "arith.addi"() : () -> i8
}) : () -> ()

// -----

// An op with successors ends its block.
"func.func"() <{function_type = () -> (), sym_name = "branches"}> ({
  // expected-error @below {{terminator-not-last}}
  "toy.branch"()[^next] : () -> ()
  "toy.end"() : () -> ()
^next:
  "toy.end"() : () -> ()
}) : () -> ()

// -----

"toy.scope"() ({
^entry:
  // expected-error @below {{branch-to-entry}}
  "toy.branch"()[^entry] : () -> ()
}) : () -> ()

// -----

// With two blocks a region needs terminators, and is no graph.
"toy.scope"() ({
  "toy.branch"()[^next] : () -> ()
^next:
  // expected-error @below {{missing-terminator}}
  %0 = "arith.constant"() <{value = 1}> : () -> i64
}) : () -> ()

// -----

"toy.scope"() ({
  // expected-error @below {{not-dominated}}
  "toy.use"(%late) : (i8) -> ()
  %late = "toy.define"() : () -> i8
  "toy.branch"()[^next] : () -> ()
^next:
  "toy.end"() : () -> ()
}) : () -> ()

// -----

// It is not the parent that a definition names.
"toy.function"() ({
  // expected-error @below {{wrong-parent}}
  "func.return"() : () -> ()
}) : () -> ()
