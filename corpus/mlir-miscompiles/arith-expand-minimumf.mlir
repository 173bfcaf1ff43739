// RUN: ordeal replay --target 'mlir-opt-22 --arith-expand' %s
// ordeal-finding 1 miscompile: arith-expand on arith.minimumf arith.negf
"func.func"() <{function_type = (f32) -> f32, sym_name = "s0"}> ({
^bb0(%arg0: f32):
  %0 = "arith.negf"(%arg0) : (f32) -> f32
  %1 = "arith.minimumf"(%0, %arg0) : (f32, f32) -> f32
  "func.return"(%1) : (f32) -> ()
}) : () -> ()
