// A module's body is a graph, also for the regions nested in it.
%a = "arith.addi"(%a, %b) : (i8, i8) -> i8
"scf.execute_region"() ({
  "toy.use"(%b) : (i8) -> ()
  "scf.yield"() : () -> ()
}) : () -> ()
%b = "arith.constant"() <{value = 1 : i8}> : () -> i8

// -----

"func.func"() <{function_type = () -> (), sym_name = "later"}> ({
  // expected-error @below {{not-dominated}}
  "toy.use"(%late) : (i8) -> ()
  %late = "toy.define"() : () -> i8
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i8) -> (), sym_name = "itself"}> ({
^entry(%n: i8):
  // expected-error @below {{not-dominated}}
  %sum = "arith.addi"(%sum, %n) : (i8, i8) -> i8
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "from_inside"}> ({
  %whole = "scf.execute_region"() ({
    // expected-error @below {{not-dominated}}
    "scf.yield"(%whole) : (i8) -> ()
  }) : () -> i8
  "func.return"() : () -> ()
}) : () -> ()

// -----

// A nested graph region does not lift the order of the region around it.
"func.func"() <{function_type = () -> (), sym_name = "from_a_graph"}> ({
  "toy.graph"() ({
    // expected-error @below {{not-dominated}}
    "toy.use"(%late) : (i8) -> ()
  }) : () -> ()
  %late = "toy.define"() : () -> i8
  "func.return"() : () -> ()
}) : () -> ()

// -----

// The order of blocks in the text does not matter.
"func.func"() <{function_type = () -> (), sym_name = "backwards"}> ({
  "cf.br"()[^first] : () -> ()
^second:
  "toy.use"(%x) : (i8) -> ()
  "func.return"() : () -> ()
^first:
  %x = "toy.define"() : () -> i8
  "cf.br"()[^second] : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "diamond"}> ({
  %top = "toy.define"() : () -> i8
  "toy.branch"()[^left, ^right] : () -> ()
^left:
  %left = "toy.define"() : () -> i8
  "cf.br"()[^join] : () -> ()
^right:
  "cf.br"()[^join] : () -> ()
^join:
  "toy.use"(%top) : (i8) -> ()
  // expected-error @below {{not-dominated}}
  "toy.use"(%left) : (i8) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = (i8) -> (), sym_name = "block_argument"}> ({
^entry(%n: i8):
  // expected-error @below {{not-dominated}}
  "cf.br"(%x)[^next] : (i8) -> ()
^next(%x: i8):
  "func.return"() : () -> ()
}) : () -> ()

// -----

// Neither entry of an irreducible loop dominates the other.
"func.func"() <{function_type = () -> (), sym_name = "irreducible"}> ({
  "toy.branch"()[^a, ^b] : () -> ()
^a:
  %a = "toy.define"() : () -> i8
  // expected-error @below {{not-dominated}}
  "toy.use"(%b) : (i8) -> ()
  "toy.branch"()[^b, ^only_from_a] : () -> ()
^b:
  %b = "toy.define"() : () -> i8
  // expected-error @below {{not-dominated}}
  "toy.use"(%a) : (i8) -> ()
  "toy.branch"()[^a] : () -> ()
^only_from_a:
  "toy.use"(%a) : (i8) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// An unreachable block may use anything, and its edges do not count.
"func.func"() <{function_type = () -> (), sym_name = "unreachable"}> ({
  "cf.br"()[^define] : () -> ()
^define:
  %x = "toy.define"() : () -> i8
  "cf.br"()[^use] : () -> ()
^dead:
  "toy.use"(%x, %late) : (i8, i8) -> ()
  %late = "toy.define"() : () -> i8
  "cf.br"()[^use] : () -> ()
^use:
  "toy.use"(%x) : (i8) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "defined_in_the_dead"}> ({
  "cf.br"()[^use] : () -> ()
^dead:
  %x = "toy.define"() : () -> i8
  "cf.br"()[^use] : () -> ()
^use:
  // expected-error @below {{not-dominated}}
  "toy.use"(%x) : (i8) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

// The regions inside an unreachable block are still ordered.
"func.func"() <{function_type = () -> (), sym_name = "inside_the_dead"}> ({
  "func.return"() : () -> ()
^dead:
  "scf.execute_region"() ({
    // expected-error @below {{not-dominated}}
    "toy.use"(%late) : (i8) -> ()
    %late = "toy.define"() : () -> i8
    "scf.yield"() : () -> ()
  }) : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
