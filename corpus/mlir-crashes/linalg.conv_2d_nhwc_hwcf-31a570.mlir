// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::detail::verifyConvolutionInterface
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (f32, f32, memref<f32>)
"linalg.conv_2d_nhwc_hwcf"(%0#0, %0#1, %0#2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
}) {linalg.memoized_indexing_maps = []} : (f32, f32, memref<f32>) -> ()
