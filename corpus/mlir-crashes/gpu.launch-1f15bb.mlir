// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::gpu::LaunchOp::verifyRegions
%0 = "builtin.unrealized_conversion_cast"() : () -> index
"gpu.launch"(%0, %0, %0, %0, %0, %0) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
}) : (index, index, index, index, index, index) -> ()
