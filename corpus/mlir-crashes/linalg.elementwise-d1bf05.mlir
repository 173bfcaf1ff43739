// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::detail::verifyStructuredOpInterface
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (memref<1xf32>, memref<1xf32>, memref<1xf32>)
"linalg.elementwise"(%0#0, %0#1, %0#2) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0) -> (d0)>], kind = #linalg.elementwise_kind<powf>, operandSegmentSizes = array<i32: 3, 0>}> ({
}) : (memref<1xf32>, memref<1xf32>, memref<1xf32>) -> ()
