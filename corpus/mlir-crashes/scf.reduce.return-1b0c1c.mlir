// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::scf::ReduceReturnOp::verify
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (index, index, f32)
%1 = "scf.parallel"(%0#0, %0#0, %0#1, %0#2) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^bb0(%arg0: index):
  "scf.reduce"(%0#2) ({
    "scf.reduce.return"(%0#2) : (f32) -> ()
  }) : (f32) -> ()
}) : (index, index, index, f32) -> f32
