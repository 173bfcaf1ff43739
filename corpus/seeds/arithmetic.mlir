"builtin.module"() ({
  "func.func"() <{function_type = (vector<[4]xi32>, tensor<?x2xf32>) -> (vector<[4]xi8>, tensor<?x2xf16>), sym_name = "clamp"}> ({
  ^bb0(%arg0: vector<[4]xi32>, %arg1: tensor<?x2xf32>):
    %0 = "arith.constant"() <{value = dense<127> : vector<[4]xi32>}> : () -> vector<[4]xi32>
    %1 = "arith.cmpi"(%arg0, %0) <{predicate = 4 : i64}> : (vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi1>
    %2 = "arith.select"(%1, %0, %arg0) : (vector<[4]xi1>, vector<[4]xi32>, vector<[4]xi32>) -> vector<[4]xi32>
    %3 = "arith.trunci"(%2) <{overflowFlags = #arith.overflow<nsw>}> : (vector<[4]xi32>) -> vector<[4]xi8>
    %4 = "arith.truncf"(%arg1) <{roundingmode = 3 : i32}> : (tensor<?x2xf32>) -> tensor<?x2xf16>
    "func.return"(%3, %4) : (vector<[4]xi8>, tensor<?x2xf16>) -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i64, i64) -> (i128, index), sym_name = "wide_sum"}> ({
  ^bb0(%arg0: i64, %arg1: i64):
    %0:2 = "arith.addui_extended"(%arg0, %arg1) : (i64, i64) -> (i64, i1)
    %1:2 = "arith.mului_extended"(%0#0, %arg1) : (i64, i64) -> (i64, i64)
    %2 = "arith.extui"(%1#1) : (i64) -> i128
    %3 = "arith.constant"() <{value = 170141183460469231731687303715884105727 : i128}> : () -> i128
    %4 = "arith.minsi"(%2, %3) : (i128, i128) -> i128
    %5 = "arith.index_castui"(%0#1) : (i1) -> index
    "func.return"(%4, %5) : (i128, index) -> ()
  }) : () -> ()
}) : () -> ()
