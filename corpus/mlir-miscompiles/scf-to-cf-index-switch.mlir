// RUN: ordeal replay --target 'mlir-opt-22 --convert-scf-to-cf' %s
// ordeal-finding 1 miscompile: convert-scf-to-cf on scf.index_switch
"func.func"() <{function_type = (i4, index, i4) -> i4, sym_name = "s0"}> ({
^bb0(%arg0: i4, %arg1: index, %arg2: i4):
  %0 = "scf.index_switch"(%arg1) <{cases = array<i64: 4294967300, 2, 1>}> ({
    %1 = "arith.constant"() <{value = 0 : i4}> : () -> i4
    "scf.yield"(%1) : (i4) -> ()
  }, {
    "scf.yield"(%arg0) : (i4) -> ()
  }, {
    "scf.yield"(%arg0) : (i4) -> ()
  }, {
    "scf.yield"(%arg2) : (i4) -> ()
  }) : (index) -> i4
  "func.return"(%0) : (i4) -> ()
}) : () -> ()
