"builtin.module"() ({
  "func.func"() <{arg_attrs = [{demo.hint = 1 : i64}], function_type = (i32) -> i1, res_attrs = [{demo.pure}], sym_name = "log", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (i32, i32) -> i32, sym_name = "gcd"}> ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %1 = "arith.cmpi"(%arg1, %0) <{predicate = 0 : i64}> : (i32, i32) -> i1
    "cf.cond_br"(%1, %arg0)[^bb2, ^bb1] <{branch_weights = array<i32: 1, 9>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
  ^bb1:
    %2 = "arith.remsi"(%arg0, %arg1) : (i32, i32) -> i32
    %3 = "func.call"(%arg1, %2) <{callee = @gcd}> : (i32, i32) -> i32
    "cf.br"(%3)[^bb2] : (i32) -> ()
  ^bb2(%arg2: i32):
    %4 = "func.call"(%arg2) <{callee = @log}> : (i32) -> i1
    "cf.assert"(%4) <{msg = "could not log"}> : (i1) -> ()
    "func.return"(%arg2) : (i32) -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() <{sym_name = "outer"}> ({
  "builtin.module"() <{sym_name = "inner"}> ({
    "func.func"() <{function_type = (f32) -> f32, sym_name = "twice", sym_visibility = "nested"}> ({
    ^bb0(%arg0: f32):
      %0 = "arith.addf"(%arg0, %arg0) <{fastmath = #arith.fastmath<nnan,ninf>}> : (f32, f32) -> f32
      "func.return"(%0) : (f32) -> ()
    }) : () -> ()
    "func.func"() <{function_type = (f32) -> f32, sym_name = "apply"}> ({
    ^bb0(%arg1: f32):
      %1 = "func.constant"() <{value = @twice}> : () -> ((f32) -> f32)
      %2 = "func.call_indirect"(%1, %arg1) : ((f32) -> f32, f32) -> f32
      "func.return"(%2) : (f32) -> ()
    }) : () -> ()
  }) {demo.level = 2 : i8} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i16, f64) -> f64, sym_name = "classify"}> ({
  ^bb0(%arg0: i16, %arg1: f64):
    "cf.switch"(%arg0, %arg1)[^bb2, ^bb3, ^bb1] <{case_operand_segments = array<i32: 1, 0>, case_values = dense<[1, -7]> : vector<2xi16>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i16, f64) -> ()
  ^bb1:
    %0 = "arith.negf"(%arg1) <{fastmath = #arith.fastmath<none>}> : (f64) -> f64
    "cf.br"(%0)[^bb3] : (f64) -> ()
  ^bb2:
    %1 = "arith.sitofp"(%arg0) : (i16) -> f64
    "cf.br"(%1)[^bb3] : (f64) -> ()
  ^bb3(%arg2: f64):
    "func.return"(%arg2) : (f64) -> ()
  ^bb4:
    "cf.br"()[^bb4] : () -> ()
  }) : () -> ()
}) : () -> ()
