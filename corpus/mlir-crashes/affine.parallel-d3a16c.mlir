// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+eaf < libMLIR+f39 < mlir::AsmPrinter::Impl::printAffineExprInternal
"affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>, reductions = [], steps = [1, 1], upperBoundsGroups = dense<2> : tensor<2xi32>, upperBoundsMap = affine_map<(d0)[s0] -> (d0, s0 + s0, d0 * 1, 64 + 3)>}> ({
^bb0(%arg0: index, %arg1: index):
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index, upperBoundMap = affine_map<(d0) -> (64)>}> ({
  ^bb0(%arg2: index):
    "affine.yield"() : () -> ()
  }) : () -> ()
  "affine.yield"() : () -> ()
}) : () -> ()
