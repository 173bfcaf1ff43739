// MLIR allows no side effect at any depth of the atomic body, so an edit in the scope claims nothing.
"func.func"() <{function_type = (memref<f32>) -> (), sym_name = "f"}> ({
^bb0(%buffer: memref<f32>):
  %0 = "memref.generic_atomic_rmw"(%buffer) ({
  ^bb0(%old: f32):
    "memref.alloca_scope"() ({
      %1 = "arith.negf"(%old) : (f32) -> f32
      "memref.alloca_scope.return"() : () -> ()
    }) : () -> ()
    "memref.atomic_yield"(%old) : (f32) -> ()
  }) : (memref<f32>) -> f32
  "func.return"() : () -> ()
}) : () -> ()
