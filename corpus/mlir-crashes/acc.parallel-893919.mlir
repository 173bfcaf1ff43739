// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::ParallelOp::print
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (i32, i32, i32)
"acc.parallel"(%0#2, %0#1, %0#0) <{hasWaitDevnum = [], operandSegmentSizes = array<i32: 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0>, waitOperandsDeviceType = [#acc.device_type<none>, #acc.device_type<nvidia>], waitOperandsSegments = array<i32: 2, 1>}> ({
}) : (i32, i32, i32) -> ()
