// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::printDynamicIndexList
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (f32, vector<1xf32>)
%1 = "vector.insert"(%0#0, %0#1) <{static_position = array<i64: -9223372036854775808>}> : (f32, vector<1xf32>) -> vector<1xf32>
