// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::gpu::LaunchOp::print
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (!gpu.async.token, index)
"gpu.launch"(%0#0, %0#1, %0#1, %0#1, %0#1, %0#1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0>}> ({
^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index, %arg8: index, %arg9: index, %arg10: index, %arg11: index):
  "gpu.terminator"() : () -> ()
}) : (!gpu.async.token, index, index, index, index, index) -> ()
