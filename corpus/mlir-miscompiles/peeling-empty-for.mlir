// RUN: ordeal replay --target 'mlir-opt-22 --scf-for-loop-peeling --scf-for-loop-range-folding' %s
// ordeal-finding 1 miscompile: scf-for-loop-peeling on scf.for
"func.func"() <{function_type = (f32, f32) -> f32, sym_name = "s0"}> ({
^bb0(%arg0: f32, %arg1: f32):
  %0 = "arith.constant"() <{value = 3 : i32}> : () -> i32
  %1 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  %2 = "arith.constant"() <{value = 4 : i32}> : () -> i32
  %3 = "scf.for"(%0, %1, %2, %arg0) ({
  ^bb0(%arg2: i32, %arg3: f32):
    "scf.yield"(%arg1) : (f32) -> ()
  }) : (i32, i32, i32, f32) -> f32
  "func.return"(%3) : (f32) -> ()
}) : () -> ()
