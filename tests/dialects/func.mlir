"func.func"() <{arg_attrs = [{toy.flag}], function_type = (i32) -> f32, res_attrs = [{}], sym_name = "declared", sym_visibility = "nested"}> ({
}) : () -> ()
"func.func"() <{function_type = (i32) -> (f32, f32), sym_name = "caller"}> ({
^entry(%n: i32):
  %direct = "func.call"(%n) <{callee = @declared}> : (i32) -> f32
  %pointer = "func.constant"() <{value = @declared}> : () -> ((i32) -> f32)
  %indirect = "func.call_indirect"(%pointer, %n) : ((i32) -> f32, i32) -> f32
  "func.return"(%direct, %indirect) : (f32, f32) -> ()
}) : () -> ()

// -----

// expected-error @below {{symbol-visibility}}
"func.func"() <{function_type = () -> (), sym_name = "public_declaration"}> ({
}) : () -> ()

// -----

// expected-error @below {{region-arguments}}
"func.func"() <{function_type = (i32) -> (), sym_name = "f"}> ({
^entry(%x: i64):
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{count-mismatch}}
"func.func"() <{arg_attrs = [{}], function_type = () -> (), sym_name = "f"}> ({
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{attribute-value}}
"func.func"() <{arg_attrs = [{flag}], function_type = (i8) -> (), sym_name = "f", sym_visibility = "private"}> ({
}) : () -> ()

// -----

"func.func"() <{function_type = (i32) -> i64, sym_name = "returns"}> ({
^entry(%n: i32):
  // expected-error @below {{return-mismatch}}
  "func.return"(%n) : (i32) -> ()
^spare:
  // expected-error @below {{return-mismatch}}
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i32) -> f32, sym_name = "callee", sym_visibility = "private"}> ({
}) : () -> ()
%0 = "toy.values"() : () -> i64
// expected-error @below {{call-mismatch}}
%1 = "func.call"(%0) <{callee = @callee}> : (i64) -> f32
%2 = "toy.values"() : () -> i32
// expected-error @below {{call-mismatch}}
"func.call"(%2) <{callee = @callee}> : (i32) -> ()
// expected-error @below {{call-mismatch}}
// expected-error @below {{call-mismatch}}
%3 = "func.call"() <{callee = @callee}> : () -> f64

// -----

%0, %1 = "toy.values"() : () -> ((i32) -> (), i64)
// expected-error @below {{call-mismatch}}
"func.call_indirect"(%0, %1) : ((i32) -> (), i64) -> ()

// -----

%0 = "toy.values"() : () -> i32
// expected-error @below {{operand-type}}
"func.call_indirect"(%0) : (i32) -> ()

// -----

"func.func"() <{function_type = (i32) -> (), sym_name = "callee", sym_visibility = "private"}> ({
}) : () -> ()
// expected-error @below {{type-mismatch}}
%0 = "func.constant"() <{value = @callee}> : () -> (() -> ())

// -----

// expected-error @below {{attribute-kind}}
"func.call"() <{callee = @outer::@inner}> : () -> ()
