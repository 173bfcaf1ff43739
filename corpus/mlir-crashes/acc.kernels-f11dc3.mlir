// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::KernelsOp::print
%0 = "builtin.unrealized_conversion_cast"() : () -> i64
"acc.kernels"(%0) <{hasWaitDevnum = [], operandSegmentSizes = array<i32: 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0>, waitOperandsDeviceType = [#acc.device_type<none>], waitOperandsSegments = array<i32: 1>}> ({
}) : (i64) -> ()
