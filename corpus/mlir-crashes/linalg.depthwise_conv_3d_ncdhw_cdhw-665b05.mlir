// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+ae1
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (f32, f32, tensor<f32>)
"linalg.depthwise_conv_3d_ncdhw_cdhw"(%0#0, %0#1, %0#2) <{operandSegmentSizes = array<i32: 2, 1>}> ({
}) {linalg.memoized_indexing_maps = [memref<?xi8>]} : (f32, f32, tensor<f32>) -> ()
