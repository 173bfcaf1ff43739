// RUN: ordeal replay --target 'mlir-opt-22 --canonicalize' %s
// ordeal-finding 1 miscompile: canonicalize on arith.index_castui
"func.func"() <{function_type = (index) -> index, sym_name = "s0"}> ({
^bb0(%arg0: index):
  %0 = "arith.index_castui"(%arg0) : (index) -> i1
  %1 = "arith.index_castui"(%0) : (i1) -> index
  "func.return"(%1) : (index) -> ()
}) : () -> ()
