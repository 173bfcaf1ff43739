%0, %1 = "toy.values"() : () -> (i32, f32)
%r = "scf.for"(%0, %0, %0, %1) <{unsignedCmp}> ({
^body(%i: i32, %carried: f32):
  "scf.yield"(%carried) : (f32) -> ()
}) : (i32, i32, i32, f32) -> f32

// -----

%0, %1 = "toy.values"() : () -> (index, i32)
// expected-error @below {{type-mismatch}}
"scf.for"(%0, %0, %1) ({
^body(%i: index):
  "scf.yield"() : () -> ()
}) : (index, index, i32) -> ()

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{region-arguments}}
"scf.for"(%0, %0, %0) ({
^body(%i: i32):
  "scf.yield"() : () -> ()
}) : (index, index, index) -> ()

// -----

%0, %1 = "toy.values"() : () -> (index, f32)
// expected-error @below {{region-arguments}}
%2 = "scf.for"(%0, %0, %0, %1) ({
^body(%i: index):
  %3 = "toy.values"() : () -> f32
  "scf.yield"(%3) : (f32) -> ()
}) : (index, index, index, f32) -> f32

// -----

%0, %1 = "toy.values"() : () -> (index, f32)
// expected-error @below {{region-branch-mismatch}}
%2 = "scf.for"(%0, %0, %0, %1) ({
^body(%i: index, %carried: f32):
  "scf.yield"(%carried) : (f32) -> ()
}) : (index, index, index, f32) -> f64

// -----

%0, %1 = "toy.values"() : () -> (index, f32)
%2 = "scf.for"(%0, %0, %0, %1) ({
^body(%i: index, %carried: f32):
  // expected-error @below {{region-branch-mismatch}}
  "scf.yield"(%i) : (index) -> ()
}) : (index, index, index, f32) -> f32

// -----

// An `if` without results needs no else block.
%0 = "toy.values"() : () -> i1
"scf.if"(%0) ({
  "scf.yield"() : () -> ()
}, {
}) : (i1) -> ()
%1 = "toy.values"() : () -> i1
%2 = "scf.if"(%1) ({
  %3 = "toy.values"() : () -> i8
  "scf.yield"(%3) : (i8) -> ()
}, {
  %4 = "toy.values"() : () -> i8
  "scf.yield"(%4) : (i8) -> ()
}) : (i1) -> i8

// -----

%0 = "toy.values"() : () -> i1
%1 = "scf.if"(%0) ({
  %2 = "toy.values"() : () -> i16
  // expected-error @below {{region-branch-mismatch}}
  "scf.yield"(%2) : (i16) -> ()
}, {
  // expected-error @below {{region-branch-mismatch}}
  "scf.yield"() : () -> ()
}) : (i1) -> i8

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{region-arguments}}
"scf.if"(%0) ({
^then(%x: i8):
  "scf.yield"() : () -> ()
}, {
}) : (i1) -> ()

// -----

%0 = "toy.values"() : () -> i32
%1 = "scf.while"(%0) ({
^before(%n: i32):
  %2, %3 = "toy.values"() : () -> (i1, f32)
  "scf.condition"(%2, %3) : (i1, f32) -> ()
}, {
^after(%f: f32):
  %4 = "toy.values"() : () -> i32
  "scf.yield"(%4) : (i32) -> ()
}) : (i32) -> f32

// -----

%0 = "toy.values"() : () -> i32
%1 = "scf.while"(%0) ({
^before(%n: i32):
  %2 = "toy.values"() : () -> i1
  // expected-error @below {{region-branch-mismatch}}
  "scf.condition"(%2, %n) : (i1, i32) -> ()
}, {
^after(%f: f32):
  // expected-error @below {{region-branch-mismatch}}
  "scf.yield"(%f) : (f32) -> ()
}) : (i32) -> f32

// -----

// expected-error @below {{wrong-terminator}}
"scf.while"() ({
  "scf.yield"() : () -> ()
}, {
  "scf.yield"() : () -> ()
}) : () -> ()

// -----

%0 = "toy.values"() : () -> i32
// expected-error @below {{region-arguments}}
"scf.while"(%0) ({
  %1 = "toy.values"() : () -> i1
  "scf.condition"(%1) : (i1) -> ()
}, {
  %2 = "toy.values"() : () -> i32
  "scf.yield"(%2) : (i32) -> ()
}) : (i32) -> ()

// -----

%0 = "scf.execute_region"() ({
  "cf.br"()[^next] : () -> ()
^next:
  %1 = "toy.values"() : () -> i8
  "scf.yield"(%1) : (i8) -> ()
}) : () -> i8

// -----

%0 = "scf.execute_region"() ({
  "cf.br"()[^next] : () -> ()
^next:
  // expected-error @below {{region-branch-mismatch}}
  "scf.yield"() : () -> ()
}) : () -> i8

// -----

// expected-error @below {{empty-region}}
"scf.execute_region"() ({
}) : () -> ()

// -----

%0 = "toy.values"() : () -> index
%1 = "scf.index_switch"(%0) <{cases = array<i64: 7, -7>}> ({
  %2 = "toy.values"() : () -> i8
  "scf.yield"(%2) : (i8) -> ()
}, {
  %3 = "toy.values"() : () -> i8
  "scf.yield"(%3) : (i8) -> ()
}, {
  %4 = "toy.values"() : () -> i8
  "scf.yield"(%4) : (i8) -> ()
}) : (index) -> i8

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{attribute-value}}
"scf.index_switch"(%0) <{cases = array<i64: 7, 7>}> ({
  "scf.yield"() : () -> ()
}, {
  "scf.yield"() : () -> ()
}, {
  "scf.yield"() : () -> ()
}) : (index) -> ()

// -----

%0 = "toy.values"() : () -> index
// expected-error @below {{count-mismatch}}
"scf.index_switch"(%0) <{cases = array<i64: 7>}> ({
  "scf.yield"() : () -> ()
}) : (index) -> ()

// -----

%one = "arith.constant"() <{value = 1 : index}> : () -> index
%0 = "toy.values"() : () -> f32
%1 = "scf.parallel"(%one, %one, %one, %0) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^body(%i: index):
  %2 = "toy.values"() : () -> f32
  "scf.reduce"(%2) ({
  ^combine(%a: f32, %b: f32):
    "scf.reduce.return"(%a) : (f32) -> ()
  }) : (f32) -> ()
}) : (index, index, index, f32) -> f32

// -----

%zero = "arith.constant"() <{value = 0 : index}> : () -> index
// expected-error @below {{invalid-step}}
"scf.parallel"(%zero, %zero, %zero) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
^body(%i: index):
  "scf.reduce"() : () -> ()
}) : (index, index, index) -> ()

// -----

// expected-error @below {{count-mismatch}}
"scf.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
  "scf.reduce"() : () -> ()
}) : () -> ()

// -----

// mlir-opt differs: it does not count the bounds.
%0 = "toy.values"() : () -> index
// expected-error @below {{count-mismatch}}
"scf.parallel"(%0, %0) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
^body(%i: index):
  "scf.reduce"() : () -> ()
}) : (index, index) -> ()

// -----

// mlir-opt differs: it does not look at the types of the initial values.
%0, %1 = "toy.values"() : () -> (index, i8)
// expected-error @below {{region-branch-mismatch}}
%2 = "scf.parallel"(%0, %0, %0, %1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^body(%i: index):
  %3 = "toy.values"() : () -> f32
  "scf.reduce"(%3) ({
  ^combine(%a: f32, %b: f32):
    "scf.reduce.return"(%a) : (f32) -> ()
  }) : (f32) -> ()
}) : (index, index, index, i8) -> f32

// -----

%0, %1 = "toy.values"() : () -> (index, f32)
%2 = "scf.parallel"(%0, %0, %0, %1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^body(%i: index):
  %3 = "toy.values"() : () -> f32
  "scf.reduce"(%3) ({
  ^combine(%a: f32, %b: f32):
    // expected-error @below {{region-branch-mismatch}}
    "scf.reduce.return"(%i) : (index) -> ()
  }) : (f32) -> ()
}) : (index, index, index, f32) -> f32

// -----

%0, %1 = "toy.values"() : () -> (index, f32)
%2 = "scf.parallel"(%0, %0, %0, %1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^body(%i: index):
  %3 = "toy.values"() : () -> f32
  // expected-error @below {{region-arguments}}
  "scf.reduce"(%3) ({
  ^combine(%a: f32):
    "scf.reduce.return"(%a) : (f32) -> ()
  }) : (f32) -> ()
}) : (index, index, index, f32) -> f32

// -----

%0, %1 = "toy.values"() : () -> (index, tensor<4xf32>)
%2 = "scf.forall"(%0, %1) <{mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>], operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64: 1>}> ({
^body(%i: index, %out: tensor<4xf32>):
  "scf.forall.in_parallel"() ({
  ^combine:
  }) : () -> ()
}) : (index, tensor<4xf32>) -> tensor<4xf32>

// -----

// expected-error @below {{count-mismatch}}
"scf.forall"() <{mapping = [#gpu.thread<x>, #gpu.thread<y>], operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
^body(%i: index):
  "scf.forall.in_parallel"() ({
  ^combine:
  }) : () -> ()
}) : () -> ()

// -----

// expected-error @below {{count-mismatch}}
"scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64: 1>}> ({
^body(%i: index):
  "scf.forall.in_parallel"() ({
  ^combine:
  }) : () -> ()
}) : () -> ()

// -----

"scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
^body(%i: index):
  "scf.forall.in_parallel"() ({
    // expected-error @below {{wrong-child}}
    %0 = "arith.addi"(%i, %i) : (index, index) -> index
  }) : () -> ()
}) : () -> ()
