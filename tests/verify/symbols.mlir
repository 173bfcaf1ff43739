// A use may come first, and each table has its own names.
"func.call"() <{callee = @f}> : () -> ()
"func.func"() <{function_type = () -> (), sym_name = "f"}> ({
  "func.call"() <{callee = @f}> : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
"builtin.module"() <{sym_name = "inner"}> ({
  "func.func"() <{function_type = (i8) -> (), sym_name = "f", sym_visibility = "private"}> ({
  }) : () -> ()
  %0 = "toy.values"() : () -> i8
  "func.call"(%0) <{callee = @f}> : (i8) -> ()
}) : () -> ()

// -----

// A call cannot be held to either of two namesakes.
"func.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "private"}> ({
}) : () -> ()
// expected-error @below {{duplicate-symbol}}
"func.func"() <{function_type = (i8) -> (), sym_name = "f", sym_visibility = "private"}> ({
}) : () -> ()
// expected-error @below {{duplicate-symbol}}
"toy.symbol"() {sym_name = "f"} : () -> ()
%0 = "toy.values"() : () -> i16
"func.call"(%0) <{callee = @f}> : (i16) -> ()

// -----

// expected-error @below {{undefined-symbol}}
"func.call"() <{callee = @nowhere}> : () -> ()

// -----

// expected-error @below {{undefined-symbol}}
%0 = "func.constant"() <{value = @nowhere}> : () -> (() -> ())

// -----

// expected-error @below {{undefined-symbol}}
%0 = "memref.get_global"() <{name = @nowhere}> : () -> memref<f32>

// -----

// expected-error @below {{symbol-visibility}}
"memref.global"() <{sym_name = "g", sym_visibility = "secret", type = memref<f32>}> : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "outer", sym_visibility = "private"}> ({
}) : () -> ()
"builtin.module"() ({
  // expected-error @below {{undefined-symbol}}
  "func.call"() <{callee = @outer}> : () -> ()
}) : () -> ()

// -----

"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "inner", sym_visibility = "private"}> ({
  }) : () -> ()
}) : () -> ()
// expected-error @below {{undefined-symbol}}
"func.call"() <{callee = @inner}> : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "f", sym_visibility = "private"}> ({
}) : () -> ()
"memref.global"() <{sym_name = "g", type = memref<f32>}> : () -> ()
// expected-error @below {{symbol-kind}}
"func.call"() <{callee = @g}> : () -> ()
// expected-error @below {{symbol-kind}}
%0 = "memref.get_global"() <{name = @f}> : () -> memref<f32>

// -----

"func.func"() <{function_type = () -> (), sym_name = "outer"}> ({
  // expected-error @below {{wrong-parent}}
  "func.func"() <{function_type = () -> (), sym_name = "inner", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
