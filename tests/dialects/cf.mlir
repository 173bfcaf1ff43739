"func.func"() <{function_type = (i1, i32, f32) -> (), sym_name = "branches"}> ({
^entry(%c: i1, %n: i32, %f: f32):
  "cf.assert"(%c) <{msg = "holds"}> : (i1) -> ()
  "cf.cond_br"(%c, %n, %f)[^int, ^float] <{branch_weights = array<i32: 0, 1>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, f32) -> ()
^int(%a: i32):
  "cf.switch"(%a, %a, %f)[^int, ^float, ^end] <{case_operand_segments = array<i32: 1, 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, f32) -> ()
^float(%b: f32):
  "cf.switch"(%n)[^end] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^spare_group:
  "cf.switch"(%n)[^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  "cf.br"(%n)[^int] : (i32) -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "too_few"}> ({
  // expected-error @below {{branch-mismatch}}
  "cf.br"()[^next] : () -> ()
^next(%x: i32):
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Each edge is reported.
"func.func"() <{function_type = (i1, f32) -> (), sym_name = "both_edges"}> ({
^entry(%c: i1, %f: f32):
  // expected-error @below {{branch-mismatch}}
  // expected-error @below {{branch-mismatch}}
  "cf.cond_br"(%c, %f, %f)[^int, ^none] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, f32, f32) -> ()
^int(%x: i32):
  "func.return"() : () -> ()
^none:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i1) -> (), sym_name = "weights"}> ({
^entry(%c: i1):
  // expected-error @below {{count-mismatch}}
  "cf.cond_br"(%c)[^end, ^end] <{branch_weights = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i1) -> (), sym_name = "no_weight"}> ({
^entry(%c: i1):
  // expected-error @below {{attribute-value}}
  "cf.cond_br"(%c)[^end, ^end] <{branch_weights = array<i32: 0, 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Not for mlir-opt: it crashes on cases without values.
"func.func"() <{function_type = (i32) -> (), sym_name = "no_values"}> ({
^entry(%n: i32):
  // expected-error @below {{count-mismatch}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i32) -> (), sym_name = "value_type"}> ({
^entry(%n: i32):
  // expected-error @below {{type-mismatch}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i32) -> (), sym_name = "case_operand"}> ({
^entry(%n: i32):
  // expected-error @below {{branch-mismatch}}
  "cf.switch"(%n, %n)[^end, ^end] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, i32) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i32) -> (), sym_name = "group_total"}> ({
^entry(%n: i32):
  // expected-error @below {{segment-sizes}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Not for mlir-opt: it reads past the end of the groups.
"func.func"() <{function_type = (i32) -> (), sym_name = "too_few_groups"}> ({
^entry(%n: i32):
  // expected-error @below {{segment-sizes}}
  "cf.switch"(%n)[^end, ^end] <{case_operand_segments = array<i32>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  "func.return"() : () -> ()
}) : () -> ()

// -----

%0 = "toy.values"() : () -> i8
// expected-error @below {{operand-type}}
"cf.assert"(%0) <{msg = "holds"}> : (i8) -> ()
