%outer = "toy.define"() : () -> i8
"scf.execute_region"() ({
  "toy.use"(%outer) : (i8) -> ()
  "scf.yield"() : () -> ()
}) : () -> ()

// -----

// Each use is reported, and not for dominance as well.
%outer = "toy.define"() : () -> i8
"func.func"() <{function_type = () -> (), sym_name = "uses"}> ({
  // expected-error @below {{not-isolated}}
  "toy.use"(%outer) : (i8) -> ()
  "toy.scope"() ({
    // expected-error @below {{not-isolated}}
    "toy.use"(%outer) : (i8) -> ()
  }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Only the nearest isolated op reports it.
%outer = "toy.define"() : () -> i8
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "deep"}> ({
    // expected-error @below {{not-isolated}}
    "toy.use"(%outer) : (i8) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i8) -> (), sym_name = "holds_a_module"}> ({
^entry(%n: i8):
  "builtin.module"() ({
    // expected-error @below {{not-isolated}}
    "toy.use"(%n) : (i8) -> ()
  }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
