// RUN: ordeal replay --target 'mlir-opt-22 --int-range-optimizations' %s
// ordeal-finding 1 miscompile: int-range-optimizations on cf.cond_br
"func.func"() <{function_type = (i1, i4) -> i4, sym_name = "s0"}> ({
^bb0(%arg0: i1, %arg1: i4):
  %0 = "arith.constant"() <{value = 5 : i4}> : () -> i4
  "cf.cond_br"(%arg0, %0, %arg1)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i4, i4) -> ()
^bb1(%arg2: i4):
  "func.return"(%arg2) : (i4) -> ()
^bb2(%arg3: i4):
  "cf.br"(%arg3)[^bb1] : (i4) -> ()
^bb3(%arg4: i4):
  "cf.br"(%arg4)[^bb1] : (i4) -> ()
}) : () -> ()
