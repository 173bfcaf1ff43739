// RUN: ordeal replay --target 'mlir-opt-22 --canonicalize' %s
// ordeal-finding 1 miscompile: canonicalize on arith.xori scf.parallel
"func.func"() <{function_type = (index, index) -> index, sym_name = "s0"}> ({
^bb0(%arg0: index, %arg1: index):
  %0 = "arith.constant"() <{value = -9223372036854775807 : index}> : () -> index
  %1 = "arith.constant"() <{value = 1 : index}> : () -> index
  %2 = "arith.constant"() <{value = 2305843009213693955 : index}> : () -> index
  %3 = "scf.parallel"(%arg0, %0, %arg1, %1, %arg0, %2, %arg1) <{operandSegmentSizes = array<i32: 2, 2, 2, 1>}> ({
  ^bb0(%arg2: index, %arg3: index):
    "scf.reduce"(%arg3) ({
    ^bb0(%arg4: index, %arg5: index):
      %4 = "arith.xori"(%arg4, %arg5) : (index, index) -> index
      "scf.reduce.return"(%4) : (index) -> ()
    }) : (index) -> ()
  }) : (index, index, index, index, index, index, index) -> index
  "func.return"(%3) : (index) -> ()
}) : () -> ()
