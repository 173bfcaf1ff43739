// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::TransferReadOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> index
%1 = "vector.transfer_read"(%0, %0) <{in_bounds = [], operandSegmentSizes = array<i32: 0, 2, 0, 0>, permutation_map = affine_map<(d0, d1) -> ()>}> : (index, index) -> vector<i2>
