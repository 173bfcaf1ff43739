// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::CopyoutOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> memref<i32>
"acc.copyout"(%0, %0) <{operandSegmentSizes = array<i32: 2, 0, 0, 0>, varType = i32}> : (memref<i32>, memref<i32>) -> ()
