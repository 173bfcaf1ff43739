// The values that arith defines are held to MLIR's by ci/run-opinion. These are the others.
// run: wraps 100 27
// gives: 127 127 73 73 poison poison
// run: wraps 100 28
// gives: poison -128 72 72 poison poison
// run: wraps -1 1
// gives: 0 poison -2 -2 -1 -1
// run: wraps -128 1
// gives: -127 -127 poison 127 -128 -128
// run: wraps 2 -1
// gives: 1 poison 3 poison -2 poison
"func.func"() <{function_type = (i8, i8) -> (i8, i8, i8, i8, i8, i8), sym_name = "wraps"}> ({
^bb0(%arg10: i8, %arg11: i8):
  %21 = "arith.addi"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
  %22 = "arith.addi"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
  %23 = "arith.subi"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
  %24 = "arith.subi"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
  %25 = "arith.muli"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
  %26 = "arith.muli"(%arg10, %arg11) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
  "func.return"(%21, %22, %23, %24, %25, %26) : (i8, i8, i8, i8, i8, i8) -> ()
}) : () -> ()

// run: shifts 64 1
// gives: poison -128 32 32 poison poison
// run: shifts -3 1
// gives: -6 poison -2 poison -3 poison
// run: shifts 0 8
// gives: poison poison poison poison 0 0
"func.func"() <{function_type = (i8, i8) -> (i8, i8, i8, i8, i4, i4), sym_name = "shifts"}> ({
^bb0(%arg8: i8, %arg9: i8):
  %15 = "arith.shli"(%arg8, %arg9) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8
  %16 = "arith.shli"(%arg8, %arg9) <{overflowFlags = #arith.overflow<nuw>}> : (i8, i8) -> i8
  %17 = "arith.shrsi"(%arg8, %arg9) : (i8, i8) -> i8
  %18 = "arith.shrui"(%arg8, %arg9) <{isExact}> : (i8, i8) -> i8
  %19 = "arith.trunci"(%arg8) <{overflowFlags = #arith.overflow<nsw>}> : (i8) -> i4
  %20 = "arith.trunci"(%arg8) <{overflowFlags = #arith.overflow<nuw>}> : (i8) -> i4
  "func.return"(%15, %16, %17, %18, %19, %20) : (i8, i8, i8, i8, i4, i4) -> ()
}) : () -> ()

// run: divide [6,7] [3,2]
// gives: [0, 1] [2, poison]
// run: divide [6,7] [3,0]
// stops: undefined-behaviour 'arith.remsi' divisor: wanted one that is not zero
// run: divide 1 poison
// stops: undefined-behaviour 'arith.remsi' divisor: wanted a value, got poison
// run: divide -128 -1
// stops: undefined-behaviour 'arith.divsi' quotient: wanted one that fits its type, got -128 / -1
// run: divide poison -1
// stops: undefined-behaviour 'arith.divsi' dividend of -1
"func.func"() <{function_type = (vector<2xi8>, vector<2xi8>) -> (vector<2xi8>, vector<2xi8>), sym_name = "divide"}> ({
^bb0(%arg6: vector<2xi8>, %arg7: vector<2xi8>):
  %13 = "arith.remsi"(%arg6, %arg7) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  %14 = "arith.divsi"(%arg6, %arg7) <{isExact}> : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  "func.return"(%13, %14) : (vector<2xi8>, vector<2xi8>) -> ()
}) : () -> ()

// run: floats -128.9
// gives: -128 poison -257.8 -257.8
// run: floats -0.9
// gives: 0 0 -1.8 -1.8
// run: floats 128
// gives: poison -128 256.0 256.0
// run: floats 3e38
// gives: poison poison inf poison
// run: floats 0xFFC00001
// gives: poison poison poison nan
"func.func"() <{function_type = (f32) -> (i8, i8, f32, f32), sym_name = "floats"}> ({
^bb0(%arg5: f32):
  %9 = "arith.fptosi"(%arg5) : (f32) -> i8
  %10 = "arith.fptoui"(%arg5) : (f32) -> i8
  %11 = "arith.addf"(%arg5, %arg5) <{fastmath = #arith.fastmath<nnan>}> : (f32, f32) -> f32
  %12 = "arith.addf"(%arg5, %arg5) <{fastmath = #arith.fastmath<ninf>}> : (f32, f32) -> f32
  "func.return"(%9, %10, %11, %12) : (i8, i8, f32, f32) -> ()
}) : () -> ()

// run: choose [true,false,poison] [poison,poison,1]
// gives: [poison, 2.5, poison]
"func.func"() <{function_type = (tensor<3xi1>, tensor<3xbf16>) -> tensor<3xbf16>, sym_name = "choose"}> ({
^bb0(%arg3: tensor<3xi1>, %arg4: tensor<3xbf16>):
  %7 = "arith.constant"() <{value = dense<[1.000000e+00, 2.500000e+00, 0x7F80]> : tensor<3xbf16>}> : () -> tensor<3xbf16>
  %8 = "arith.select"(%arg3, %arg4, %7) : (tensor<3xi1>, tensor<3xbf16>, tensor<3xbf16>) -> tensor<3xbf16>
  "func.return"(%8) : (tensor<3xbf16>) -> ()
}) : () -> ()

// run: blob
// gives: [1, -2] []
"func.func"() <{function_type = () -> (vector<2xi16>, tensor<0xf32>), sym_name = "blob"}> ({
  %5 = "arith.constant"() <{value = dense<"0x0100FEFF"> : vector<2xi16>}> : () -> vector<2xi16>
  %6 = "arith.constant"() <{value = dense<> : tensor<0xf32>}> : () -> tensor<0xf32>
  "func.return"(%5, %6) : (vector<2xi16>, tensor<0xf32>) -> ()
}) : () -> ()

// run: scaled 1.5 4
// gives: 6.0 1.5
"func.func"() <{function_type = (f16, f32) -> (f32, f16), sym_name = "scaled"}> ({
^bb0(%arg1: f16, %arg2: f32):
  %3 = "arith.scaling_extf"(%arg1, %arg2) : (f16, f32) -> f32
  %4 = "arith.scaling_truncf"(%3, %arg2) : (f32, f32) -> f16
  "func.return"(%3, %4) : (f32, f16) -> ()
}) : () -> ()

// run: nothing 0
// stops: undefined-behaviour 'arith.divui' divisor
"func.func"() <{function_type = (i0) -> i0, sym_name = "nothing"}> ({
^bb0(%arg0: i0):
  %0 = "arith.shli"(%arg0, %arg0) : (i0, i0) -> i0
  %1:2 = "arith.mulsi_extended"(%arg0, %arg0) : (i0, i0) -> (i0, i0)
  %2 = "arith.divui"(%1#0, %1#1) : (i0, i0) -> i0
  "func.return"(%2) : (i0) -> ()
}) : () -> ()
