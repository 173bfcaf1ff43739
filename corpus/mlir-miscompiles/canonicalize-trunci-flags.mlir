// RUN: ordeal replay --target 'mlir-opt-22 --canonicalize' %s
// ordeal-finding 1 miscompile: canonicalize on arith.trunci
"func.func"() <{function_type = (i64) -> i1, sym_name = "s0"}> ({
^bb0(%arg0: i64):
  %0 = "arith.trunci"(%arg0) : (i64) -> i8
  %1 = "arith.trunci"(%0) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i8) -> i1
  "func.return"(%1) : (i1) -> ()
}) : () -> ()
