// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::LoopOp::verify
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, i32, i32)
"acc.loop"(%0#0, %0#1, %0#0, %0#2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0>}> ({
}) : (i32, i32, i32, i32) -> ()
