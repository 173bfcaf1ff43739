// RUN: ordeal replay --timeout 10 --memory 2048 %s
// ordeal-finding 1 crash: ord_passed_to < emit_branch < emit_variant
"func.func"() <{function_type = (f32, memref<4xf32>, index) -> (), sym_name = "\C3\A9t\C3\A90"}> ({
^bb0(%arg0: f32, %arg1: memref<4xf32>, %arg2: index):
  %0 = "scf.index_switch"(%arg2) <{cases = array<i64: 2, -5>}> ({
    %1 = "builtin.unrealized_conversion_cast"() : () -> index
    "scf.yield"(%1) : (index) -> ()
  }, {
  ^bb0(%arg3: f32):
    %2 = "builtin.unrealized_conversion_cast"() : () -> index
    "scf.yield"(%2) : (index) -> ()
  }, {
    %3 = "builtin.unrealized_conversion_cast"() : () -> index
    "scf.yield"(%3) : (index) -> ()
  }) : (index) -> index
  %4 = "memref.cast"(%arg1) : (memref<4xf32>) -> memref<?xf32>
  %5 = "memref.atomic_rmw"(%arg0, %4, %arg2) <{kind = 0 : i64}> : (f32, memref<?xf32>, index) -> f32
  "func.return"() : () -> ()
}) : () -> ()
