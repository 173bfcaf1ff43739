// Two returns are fine when each closes its own block.
"func.func"() <{function_type = () -> (), sym_name = "two_blocks"}> ({
  "func.return"() : () -> ()
^spare:
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "one_block"}> ({
  // expected-error @below {{terminator-not-last}}
  "func.return"() : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// The block has a terminator, though in the wrong place.
"func.func"() <{function_type = () -> (), sym_name = "early"}> ({
  // expected-error @below {{terminator-not-last}}
  "func.return"() : () -> ()
  %0 = "arith.constant"() <{value = 1}> : () -> i64
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "open_end"}> ({
  // expected-error @below {{missing-terminator}}
  %0 = "arith.constant"() <{value = 1}> : () -> i64
}) : () -> ()

// -----

// expected-error @below {{empty-block}}
"func.func"() <{function_type = () -> (), sym_name = "empty"}> ({
^entry:
}) : () -> ()

// -----

// expected-error @below {{empty-block}}
"func.func"() <{function_type = () -> (), sym_name = "empty_later"}> ({
  "cf.br"()[^next] : () -> ()
^next:
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "loop"}> ({
  "cf.br"()[^again] : () -> ()
^again:
  "cf.br"()[^again] : () -> ()
}) : () -> ()

// -----

// That the entry block takes an argument is not reported as well.
"func.func"() <{function_type = (i32) -> (), sym_name = "to_entry"}> ({
^entry(%n: i32):
  // expected-error @below {{branch-to-entry}}
  "cf.br"()[^entry] : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "yields"}> ({
  // expected-error @below {{wrong-parent}}
  "scf.yield"() : () -> ()
}) : () -> ()

// -----

// The `if` does not also report a terminator that has failed.
"func.func"() <{function_type = () -> (), sym_name = "returns"}> ({
  %0 = "toy.values"() : () -> i1
  "scf.if"(%0) ({
    // expected-error @below {{wrong-parent}}
    "func.return"() : () -> ()
  }, {
  }) : (i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

%0 = "toy.values"() : () -> i1
// expected-error @below {{wrong-terminator}}
"scf.if"(%0) ({
  "toy.end"() : () -> ()
}, {
}) : (i1) -> ()
