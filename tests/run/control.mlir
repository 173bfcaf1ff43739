// run: factorial 10
// gives: 3628800
// run: factorial -1 --memory 1
// stops: memory-cap 'func.call[a-z_]*' memory: wanted at most 1048576 bytes
"func.func"() <{function_type = (i64) -> i64, sym_name = "factorial"}> ({
^bb0(%arg35: i64):
  %44 = "arith.constant"() <{value = 1 : i64}> : () -> i64
  %45 = "arith.cmpi"(%arg35, %44) <{predicate = 0 : i64}> : (i64, i64) -> i1
  "cf.cond_br"(%45, %44)[^bb2, ^bb1] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i64) -> ()
^bb1:
  %46 = "arith.subi"(%arg35, %44) : (i64, i64) -> i64
  %47 = "func.constant"() <{value = @factorial}> : () -> ((i64) -> i64)
  %48 = "func.call"(%47, %46) <{callee = @apply}> : ((i64) -> i64, i64) -> i64
  %49 = "arith.muli"(%48, %arg35) : (i64, i64) -> i64
  "cf.br"(%49)[^bb2] : (i64) -> ()
^bb2(%50: i64):
  "func.return"(%50) : (i64) -> ()
}) : () -> ()

"func.func"() <{function_type = ((i64) -> i64, i64) -> i64, sym_name = "apply", sym_visibility = "private"}> ({
^bb0(%arg33: (i64) -> i64, %arg34: i64):
  %43 = "func.call_indirect"(%arg33, %arg34) : ((i64) -> i64, i64) -> i64
  "func.return"(%43) : (i64) -> ()
}) : () -> ()

// Block arguments are set all at once.
// run: swap 1 2 3
// gives: 2 1
// run: swap 1 2 -1 --fuel 1000
// stops: out-of-fuel 'arith.cmpi' fuel: wanted an end within 1000 units
// run: swap 1 2 poison
// stops: undefined-behaviour 'cf.cond_br' condition: wanted a value, got poison
"func.func"() <{function_type = (i8, i8, i32) -> (i8, i8), sym_name = "swap"}> ({
^bb0(%arg30: i8, %arg31: i8, %arg32: i32):
  %36 = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %37 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  "cf.br"(%arg30, %arg31, %arg32)[^bb1] : (i8, i8, i32) -> ()
^bb1(%38: i8, %39: i8, %40: i32):
  %41 = "arith.subi"(%40, %36) : (i32, i32) -> i32
  %42 = "arith.cmpi"(%40, %37) <{predicate = 1 : i64}> : (i32, i32) -> i1
  "cf.cond_br"(%42, %39, %38, %41)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 3, 0>}> : (i1, i8, i8, i32) -> ()
^bb2:
  "func.return"(%38, %39) : (i8, i8) -> ()
}) : () -> ()

// run: cases -1 7
// gives: 20 7
// run: cases 5 3
// gives: 30 9
// run: cases 6 3
// stops: assertion-failed 'cf.assert' "six": wanted true, got false
"func.func"() <{function_type = (i8, index) -> (i32, index), sym_name = "cases"}> ({
^bb0(%arg28: i8, %arg29: index):
  %29 = "arith.constant"() <{value = 20 : i32}> : () -> i32
  %30 = "arith.constant"() <{value = 30 : i32}> : () -> i32
  %31 = "arith.constant"() <{value = false}> : () -> i1
  %32 = "scf.index_switch"(%arg29) <{cases = array<i64: 3>}> ({
    "scf.yield"(%arg29) : (index) -> ()
  }, {
    %35 = "arith.muli"(%arg29, %arg29) : (index, index) -> index
    "scf.yield"(%35) : (index) -> ()
  }) : (index) -> index
  "cf.switch"(%arg28, %30, %31, %29)[^bb2, ^bb1, ^bb2] <{case_operand_segments = array<i32: 1, 1>, case_values = dense<[6, -1]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i8, i32, i1, i32) -> ()
^bb1(%33: i1):
  "cf.assert"(%33) <{msg = "six"}> : (i1) -> ()
  "cf.br"(%29)[^bb2] : (i32) -> ()
^bb2(%34: i32):
  "func.return"(%34, %32) : (i32, index) -> ()
}) : () -> ()

// run: trips -2 5 3
// gives: 3 0
// run: trips 100 -56 50
// gives: 0 2
// run: trips 120 127 100
// gives: 1 1
// run: trips 0 5 0
// stops: undefined-behaviour 'scf.for' step: wanted a positive one, got 0
"func.func"() <{function_type = (i8, i8, i8) -> (i32, i32), sym_name = "trips"}> ({
^bb0(%arg21: i8, %arg22: i8, %arg23: i8):
  %23 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  %24 = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %25 = "scf.for"(%arg21, %arg22, %arg23, %23) ({
  ^bb0(%arg26: i8, %arg27: i32):
    %28 = "arith.addi"(%arg27, %24) : (i32, i32) -> i32
    "scf.yield"(%28) : (i32) -> ()
  }) : (i8, i8, i8, i32) -> i32
  %26 = "scf.for"(%arg21, %arg22, %arg23, %23) <{unsignedCmp}> ({
  ^bb0(%arg24: i8, %arg25: i32):
    %27 = "arith.addi"(%arg25, %24) : (i32, i32) -> i32
    "scf.yield"(%27) : (i32) -> ()
  }) : (i8, i8, i8, i32) -> i32
  "func.return"(%25, %26) : (i32, i32) -> ()
}) : () -> ()

// run: lag 10 31
// gives: 20 30
"func.func"() <{function_type = (i32, i32) -> (i32, i32), sym_name = "lag"}> ({
^bb0(%arg16: i32, %arg17: i32):
  %22:2 = "scf.for"(%arg16, %arg17, %arg16, %arg17, %arg17) ({
  ^bb0(%arg18: i32, %arg19: i32, %arg20: i32):
    "scf.yield"(%arg20, %arg18) : (i32, i32) -> ()
  }) : (i32, i32, i32, i32, i32) -> (i32, i32)
  "func.return"(%22#0, %22#1) : (i32, i32) -> ()
}) : () -> ()

// run: gcd 84 36
// gives: 12
"func.func"() <{function_type = (i32, i32) -> i32, sym_name = "gcd"}> ({
^bb0(%arg10: i32, %arg11: i32):
  %17 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  %18:2 = "scf.while"(%arg10, %arg11) ({
  ^bb0(%arg14: i32, %arg15: i32):
    %21 = "arith.cmpi"(%arg15, %17) <{predicate = 1 : i64}> : (i32, i32) -> i1
    "scf.condition"(%21, %arg14, %arg15) : (i1, i32, i32) -> ()
  }, {
  ^bb0(%arg12: i32, %arg13: i32):
    %19 = "scf.execute_region"() ({
      "cf.br"()[^bb1] : () -> ()
    ^bb1:
      %20 = "arith.remui"(%arg12, %arg13) : (i32, i32) -> i32
      "scf.yield"(%20) : (i32) -> ()
    }) : () -> i32
    "scf.yield"(%arg13, %19) : (i32, i32) -> ()
  }) : (i32, i32) -> (i32, i32)
  "func.return"(%18#0) : (i32) -> ()
}) : () -> ()

// run: nests 3 0
// gives: 21 [0, 1, 0, 3, 4, 0]
// run: nests 0 0
// gives: 3 [0, 0, 0, 0, 0, 0]
"func.func"() <{function_type = (index, memref<2x3xindex>) -> index, sym_name = "nests"}> ({
^bb0(%arg2: index, %arg3: memref<2x3xindex>):
  %6 = "arith.constant"() <{value = 0 : index}> : () -> index
  %7 = "arith.constant"() <{value = 1 : index}> : () -> index
  %8 = "arith.constant"() <{value = 2 : index}> : () -> index
  %9 = "arith.constant"() <{value = 3 : index}> : () -> index
  %10 = "arith.constant"() <{value = 4 : index}> : () -> index
  %11 = "scf.parallel"(%6, %7, %arg2, %10, %7, %7, %9) <{operandSegmentSizes = array<i32: 2, 2, 2, 1>}> ({
  ^bb0(%arg6: index, %arg7: index):
    %15 = "arith.muli"(%arg6, %arg7) : (index, index) -> index
    "scf.reduce"(%15) ({
    ^bb0(%arg8: index, %arg9: index):
      %16 = "arith.addi"(%arg8, %arg9) : (index, index) -> index
      "scf.reduce.return"(%16) : (index) -> ()
    }) : (index) -> ()
  }) : (index, index, index, index, index, index, index) -> index
  %12 = "arith.minui"(%arg2, %8) : (index, index) -> index
  "scf.forall"(%12) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0, 0>, staticStep = array<i64: 1, 1>, staticUpperBound = array<i64: 2, -9223372036854775808>}> ({
  ^bb0(%arg4: index, %arg5: index):
    %13 = "arith.muli"(%arg4, %9) : (index, index) -> index
    %14 = "arith.addi"(%13, %arg5) : (index, index) -> index
    "memref.store"(%14, %arg3, %arg4, %arg5) : (index, memref<2x3xindex>, index, index) -> ()
    "scf.forall.in_parallel"() ({
    ^bb0:
    }) : () -> ()
  }) : (index) -> ()
  "func.return"(%11) : (index) -> ()
}) : () -> ()

// What is not reached need not be supported.
// run: outside false
// gives: poison @factorial
// run: outside true
// stops: unsupported 'func.call' callee: wanted a function with a body
"func.func"() <{function_type = (i1) -> (i32, (i64) -> i64), sym_name = "outside"}> ({
^bb0(%arg1: i1):
  "scf.if"(%arg1) ({
    "func.call"() <{callee = @declared}> : () -> ()
    %5 = "arith.constant"() <{value = 1 : i128}> : () -> i128
    "scf.yield"() : () -> ()
  }, {
  }) : (i1) -> ()
  %3 = "ub.poison"() <{value = #ub.poison}> : () -> i32
  %4 = "func.constant"() <{value = @factorial}> : () -> ((i64) -> i64)
  "func.return"(%3, %4) : (i32, (i64) -> i64) -> ()
}) : () -> ()

"func.func"() <{function_type = () -> (), sym_name = "declared", sym_visibility = "private"}> ({
}) : () -> ()

// run: wide
// stops: unsupported 'arith.constant' type: wanted one that the interpreter can hold, got i128
"func.func"() <{function_type = () -> (), sym_name = "wide"}> ({
  %2 = "arith.constant"() <{value = 1 : i128}> : () -> i128
  "func.return"() : () -> ()
}) : () -> ()

// run: root 4
// stops: unsupported 'math.sqrt' evaluator: wanted one, got an op with no definition
"func.func"() <{function_type = (f32) -> f32, sym_name = "root"}> ({
^bb0(%arg0: f32):
  %1 = "math.sqrt"(%arg0) : (f32) -> f32
  "func.return"(%1) : (f32) -> ()
}) : () -> ()

// run: vast
// stops: memory-cap 'func.func' memory
"func.func"() <{function_type = () -> (), sym_name = "vast"}> ({
  %0 = "arith.constant"() <{value = dense<0> : vector<1000000x1000000x1000000xi8>}> : () -> vector<1000000x1000000x1000000xi8>
  "func.return"() : () -> ()
}) : () -> ()
