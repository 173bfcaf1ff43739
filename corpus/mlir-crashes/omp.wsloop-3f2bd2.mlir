// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::omp::WsloopOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> i8
"omp.wsloop"(%0) <{operandSegmentSizes = array<i32: 0, 0, 1, 0, 0, 0, 0>}> ({
}) : (i8) -> ()
