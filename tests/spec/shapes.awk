# Writes a module of about n parts, in a shape that would show the specialiser to be quadratic.
#   checks  one block, with a condition on each result   calls   each function calls the one before
#   nest    each `if` or loop inside the last            loops   in a row, each to be unrolled
#   stores  to n places, and loads after a yield         ifs     in a row, in one block
function open_function(name) {
    printf "\"func.func\"() <{sym_name = \"%s\", function_type = (index, i1, memref<?xindex>) -> ()}> ({\n", name
    print "^entry(%x0: index, %c: i1, %m: memref<?xindex>):"
    constant("one", 1)
    constant("four", 4)
    print "\"spec.assume_value\"(%x0) <{value = 0 : index}> : (index) -> ()"
}
function close_function() { print "\"func.return\"() : () -> ()\n}) : () -> ()" }
function constant(name, value) { printf "%%%s = \"arith.constant\"() <{value = %d : index}> : () -> index\n", name, value }
function store(value, at) { printf "\"memref.store\"(%%%s, %%m, %%%s) : (index, memref<?xindex>, index) -> ()\n", value, at }
function load(name, at) { printf "%%%s = \"memref.load\"(%%m, %%%s) : (memref<?xindex>, index) -> index\n", name, at }
function open_for(i, upper) { printf "\"scf.for\"(%%x0, %%%s, %%one) ({ ^body(%%i%d: index):\n", upper, i }
function close_for() { print "\"scf.yield\"() : () -> () }) : (index, index, index) -> ()" }
function open_if() { print "\"scf.if\"(%c) ({" }
function close_if() { print "\"scf.yield\"() : () -> () }, {}) : (i1) -> ()" }

BEGIN {
    open_function("f0")
    for (i = 1; i <= n; i++) {
        if (shape == "checks") {
            load("x" i, "x" (i - 1))
            printf "\"spec.assume_value\"(%%x%d) <{value = %d : index}> : (index) -> ()\n", i, i
        } else if (shape == "calls") {
            close_function()
            open_function("f" i)
            printf "\"func.call\"(%%x0, %%c, %%m) <{callee = @f%d}> : (index, i1, memref<?xindex>) -> ()\n", i - 1
        } else if (shape == "nest") {
            if (i % 32 == 0) open_for(i, "four")
            if (i % 32 == 16) open_if()
            store("one", "x0")
        } else if (shape == "loops") {
            open_for(i, "four")
            store("one", "i" i)
            close_for()
        } else if (shape == "ifs") {
            open_if()
            store("one", "x0")
            close_if()
        } else {
            constant("x" i, i)
            store("one", "x" i)
            print "\"spec.yield\"() : () -> ()"
            load("y" i, "x" i)
        }
    }
    for (i = n; shape == "nest" && i; i--) {
        if (i % 32 == 0) close_for()
        if (i % 32 == 16) close_if()
    }
    close_function()
}
