// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::TypeRange::dereference_iterator < a helper of mlir::omp
%0:4 = "builtin.unrealized_conversion_cast"() : () -> (i32, i64, i64, i64)
"omp.wsloop"(%0#0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0>}> ({
  "omp.loop_nest"(%0#1, %0#2, %0#3) ({
  ^bb0(%arg0: i64):
    "omp.yield"() : () -> ()
  }) : (i64, i64, i64) -> ()
}) : (i32) -> ()
