// 1. A condition above its subject.
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  // expected-error @below {{not-dominated}}
  "spec.assume_value"(%x) <{value = 1 : i32}> : (i32) -> ()
  %x = "arith.constant"() <{value = 1 : i32}> : () -> i32
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 2. Claims about values.
"memref.global"() <{initial_value = dense<1> : tensor<2xi32>, sym_name = "g", type = memref<2xi32>}> : () -> ()
"func.func"() <{function_type = (i32) -> i32, sym_name = "h", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32, i64, i65, f32, (i32) -> i32, () -> (), memref<2xi32>) -> (), sym_name = "f"}> ({
^entry(%x: i32, %a: i64, %w: i65, %r: f32, %p: (i32) -> i32, %q: () -> (), %m: memref<2xi32>):
  "spec.assume_value"(%x) <{value = 7 : i32}> : (i32) -> ()
  "spec.assume_value"(%r) <{value = -0.0 : f32}> : (f32) -> ()
  "spec.assume_value"(%a) <{function = @h}> : (i64) -> ()
  "spec.assume_value"(%p) <{function = @h}> : ((i32) -> i32) -> ()
  "spec.assume_value"(%m) <{global = @g}> : (memref<2xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%x) : (i32) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%a) <{function = @h, value = 1}> : (i64) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%m) <{value = 7 : i32}> : (memref<2xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%x) <{value = dense<7> : tensor<i32>}> : (i32) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%w) <{value = 7 : i65}> : (i65) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%x) <{function = @h}> : (i32) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%q) <{function = @h}> : (() -> ()) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_value"(%x) <{global = @g}> : (i32) -> ()
  // expected-error @below {{undefined-symbol}}
  "spec.assume_value"(%a) <{function = @absent}> : (i64) -> ()
  // expected-error @below {{symbol-kind}}
  "spec.assume_value"(%m) <{global = @h}> : (memref<2xi32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 2. Claims about memory.
"func.func"() <{function_type = (i32) -> i32, sym_name = "h", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (memref<2x2xi32>, memref<?xi32>, memref<3xi8>, memref<1xi64>) -> (), sym_name = "f"}> ({
^entry(%m: memref<2x2xi32>, %d: memref<?xi32>, %s: memref<3xi8>, %t: memref<1xi64>):
  "spec.assume_memory"(%m) <{offset = 1, value = dense<5> : tensor<3xi32>}> : (memref<2x2xi32>) -> ()
  "spec.assume_memory"(%d) <{offset = 99, value = 5 : i32}> : (memref<?xi32>) -> ()
  "spec.assume_memory"(%s) <{offset = 0, value = "hi"}> : (memref<3xi8>) -> ()
  "spec.assume_memory"(%t) <{function = @h, offset = 0}> : (memref<1xi64>) -> ()
  "spec.assume_stream"(%m) <{contents = "", offset = 3}> : (memref<2x2xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%m) <{offset = 2, value = dense<5> : tensor<3xi32>}> : (memref<2x2xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%s) <{offset = 1, value = "hi"}> : (memref<3xi8>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%t) <{function = @h, offset = 1}> : (memref<1xi64>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%d) <{offset = 0, value = 5 : i8}> : (memref<?xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%d) <{offset = 0, value = "hi"}> : (memref<?xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%d) <{function = @h, offset = 0}> : (memref<?xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%d) <{offset = 0, value = [5 : i32]}> : (memref<?xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_memory"(%d) <{offset = 0}> : (memref<?xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_stream"(%m) <{contents = "", offset = 4}> : (memref<2x2xi32>) -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_stream"(%s) <{contents = "", offset = 0}> : (memref<3xi8>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 2. Globals.
"memref.global"() <{initial_value = dense<1> : tensor<2xi32>, sym_name = "g", type = memref<2xi32>}> : () -> ()
"memref.global"() <{initial_value, sym_name = "blank", type = memref<2xi32>}> : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  "spec.assume_unmodified"() <{global = @g}> : () -> ()
  "spec.yield"() <{domain = [@g, @blank]}> : () -> ()
  // expected-error @below {{claim-mismatch}}
  "spec.assume_unmodified"() <{global = @blank}> : () -> ()
  // expected-error @below {{undefined-symbol}}
  "spec.yield"() <{domain = [@g, @absent]}> : () -> ()
  // expected-error @below {{symbol-kind}}
  "spec.yield"() <{domain = [@f]}> : () -> ()
  // expected-error @below {{symbol-kind}}
  %a = "spec.address"() <{function = @g}> : () -> i64
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 3. The functions of a pair.
"func.func"() <{function_type = (i32) -> f32, sym_name = "assume", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> i1, sym_name = "verify", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> (), sym_name = "void", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i64) -> i1, sym_name = "wide", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "narrow", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
^entry(%x: i32):
  "spec.assume_pair"(%x) <{assume = @assume, verify = @verify}> : (i32) -> ()
  // expected-error @below {{pair-signature}}
  "spec.assume_pair"(%x) <{assume = @assume, verify = @void}> : (i32) -> ()
  // expected-error @below {{pair-signature}}
  "spec.assume_pair"(%x) <{assume = @assume, verify = @wide}> : (i32) -> ()
  // expected-error @below {{pair-signature}}
  "spec.assume_pair"(%x) <{assume = @narrow, verify = @verify}> : (i32) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// 13. Nothing may run `assume`. A use is reported once, however many pairs name the function.
"func.func"() <{function_type = (i32) -> (), sym_name = "called", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> (), sym_name = "taken", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> i1, sym_name = "both", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> i1, sym_name = "verify", sym_visibility = "private"}> ({}) : () -> ()
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
^entry(%x: i32):
  "spec.assume_pair"(%x) <{assume = @called, verify = @verify}> : (i32) -> ()
  "spec.assume_pair"(%x) <{assume = @called, verify = @verify}> : (i32) -> ()
  "spec.assume_pair"(%x) <{assume = @taken, verify = @verify}> : (i32) -> ()
  // expected-error @below {{assume-called}}
  "spec.assume_pair"(%x) <{assume = @both, verify = @both}> : (i32) -> ()
  "func.return"() : () -> ()
}) : () -> ()
"func.func"() <{function_type = (i32) -> (), sym_name = "other"}> ({
^entry(%x: i32):
  // expected-error @below {{assume-called}}
  "func.call"(%x) <{callee = @called}> : (i32) -> ()
  // expected-error @below {{assume-called}}
  %a = "spec.address"() <{function = @taken}> : () -> i64
  "func.return"() : () -> ()
}) : () -> ()
