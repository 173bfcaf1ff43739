// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::ContractionOp::verify
%0:3 = "builtin.unrealized_conversion_cast"() : () -> (vector<3xf32>, vector<3xf32>, f32)
%1 = "vector.contract"(%0#0, %0#1, %0#2) <{indexing_maps = [#arith.fastmath<nnan,ninf>, affine_map<(d0, d1) -> ()>, affine_map<(d0, d1) -> ()>], iterator_types = []}> : (vector<3xf32>, vector<3xf32>, f32) -> f32
