// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+eaf < mlir::AsmPrinter::Impl::printAffineExprInternal
"affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<i32>, lowerBoundsMap = affine_map<() -> (-1)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<i32>, upperBoundsMap = affine_map<(d0) -> (d0)>}> ({
^bb0(%arg0: index):
  "affine.yield"() : () -> ()
}) : () -> ()
