// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::SerialOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> i32
"acc.serial"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0, 0>}> ({
}) : (i32) -> ()
