// RUN: ordeal replay --target 'mlir-opt-22 --canonicalize' %s
// ordeal-finding 1 miscompile: canonicalize on scf.for
"func.func"() <{function_type = (i8, i33) -> i8, sym_name = "s0"}> ({
^bb0(%arg0: i8, %arg1: i33):
  %0 = "arith.constant"() <{value = -4294967295 : i33}> : () -> i33
  %1 = "arith.constant"() <{value = 1 : i33}> : () -> i33
  %2 = "scf.for"(%0, %1, %arg1, %arg0) ({
  ^bb0(%arg2: i33, %arg3: i8):
    %3 = "arith.constant"() <{value = 1 : i8}> : () -> i8
    "scf.yield"(%3) : (i8) -> ()
  }) : (i33, i33, i33, i8) -> i8
  "func.return"(%2) : (i8) -> ()
}) : () -> ()
