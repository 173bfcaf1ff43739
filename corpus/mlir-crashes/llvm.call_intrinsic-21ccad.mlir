// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::call_interface_impl::printFunctionSignature
%0 = "builtin.unrealized_conversion_cast"() : () -> i32
"llvm.call_intrinsic"(%0) <{arg_attrs = [], intrin = "llvm.riscv.sha256sig0", op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()
