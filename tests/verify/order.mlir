// The region-branch interface would read the terminator of the empty else region.
%0 = "toy.values"() : () -> i1
// expected-error @below {{empty-region}}
%1 = "scf.if"(%0) ({
  %2 = "toy.values"() : () -> i8
  "scf.yield"(%2) : (i8) -> ()
}, {
}) : (i1) -> i8

// -----

// The symbol table would read the missing callee. It still reports the other call.
"func.func"() <{function_type = () -> (), sym_name = "calls"}> ({
  // expected-error @below {{missing-attribute}}
  "func.call"() : () -> ()
  // expected-error @below {{undefined-symbol}}
  "func.call"() <{callee = @nowhere}> : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Every structural fault of one op.
%0 = "toy.values"() : () -> i8
// expected-error @below {{operand-count}}
// expected-error @below {{missing-attribute}}
// expected-error @below {{result-type}}
%1 = "arith.cmpi"(%0) : (i8) -> f32

// -----

// Independent traits both report.
"func.func"() <{function_type = () -> (), sym_name = "two_traits"}> ({
  // expected-error @below {{terminator-not-last}}
  // expected-error @below {{wrong-parent}}
  "scf.yield"() : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Neither the return nor the call echoes a function that has no type.
// expected-error @below {{attribute-kind}}
"func.func"() <{function_type = i8, sym_name = "broken"}> ({
  %0 = "toy.values"() : () -> i8
  "func.return"(%0) : (i8) -> ()
}) : () -> ()
%1 = "toy.values"() : () -> i16
"func.call"(%1) <{callee = @broken}> : (i16) -> ()

// -----

// A broken function hides neither its body, nor a bad call to it, nor its neighbour.
// expected-error @below {{region-arguments}}
"func.func"() <{function_type = (i8) -> (), sym_name = "broken"}> ({
  // expected-error @below {{operand-count}}
  %0 = "arith.addi"() : () -> i8
  // expected-error @below {{not-dominated}}
  "func.call"(%late) <{callee = @broken}> : (i8) -> ()
  %late = "toy.define"() : () -> i8
  // expected-error @below {{return-mismatch}}
  "func.return"(%late) : (i8) -> ()
}) : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "neighbour"}> ({
  // expected-error @below {{call-mismatch}}
  "func.call"() <{callee = @broken}> : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A parent and its child.
%0 = "toy.values"() : () -> i8
// expected-error @below {{operand-type}}
"scf.if"(%0) ({
  %1, %2 = "toy.values"() : () -> (i8, i16)
  // expected-error @below {{type-mismatch}}
  %3 = "arith.addi"(%1, %2) : (i8, i16) -> i8
  "scf.yield"() : () -> ()
}, {
}) : (i8) -> ()

// -----

// A block without an end is one fault: the `if` does not go on to read its terminator.
%0 = "toy.values"() : () -> i1
%1 = "scf.if"(%0) ({
  // expected-error @below {{missing-terminator}}
  %2 = "arith.constant"() <{value = 1}> : () -> i64
}, {
  %3 = "toy.values"() : () -> i8
  "scf.yield"(%3) : (i8) -> ()
}) : (i1) -> i8

// -----

// An unsound block stops dominance in its own region only.
"func.func"() <{function_type = () -> (), sym_name = "unsound"}> ({
  "toy.use"(%unchecked) : (i8) -> ()
  %unchecked = "toy.define"() : () -> i8
  "scf.execute_region"() ({
    // expected-error @below {{not-dominated}}
    "toy.use"(%late) : (i8) -> ()
    %late = "toy.define"() : () -> i8
    "scf.yield"() : () -> ()
  }) : () -> ()
  // expected-error @below {{missing-terminator}}
  %0 = "arith.constant"() <{value = 1}> : () -> i64
}) : () -> ()

// -----

// Being later in the text is no cause for a skip: the loop waits for its step.
// expected-error @below {{invalid-step}}
"scf.parallel"(%zero, %zero, %zero) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
^body(%i: index):
  "scf.reduce"() : () -> ()
}) : (index, index, index) -> ()
%zero = "arith.constant"() <{value = 0 : index}> : () -> index

// -----

// The step is not read from a constant that has no value.
"scf.parallel"(%zero, %zero, %zero) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
^body(%i: index):
  "scf.reduce"() : () -> ()
}) : (index, index, index) -> ()
// expected-error @below {{missing-attribute}}
%zero = "arith.constant"() : () -> index
