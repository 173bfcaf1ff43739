// RUN: ordeal replay --target 'mlir-opt-22 --canonicalize' %s
// ordeal-finding 1 miscompile: canonicalize on arith.index_cast
"func.func"() <{function_type = (index) -> index, sym_name = "f90d57a2a5c"}> ({
^bb0(%arg0: index):
  %0 = "arith.index_cast"(%arg0) : (index) -> i32
  %1 = "arith.index_cast"(%0) : (i32) -> index
  "func.return"(%1) : (index) -> ()
}) : () -> ()
