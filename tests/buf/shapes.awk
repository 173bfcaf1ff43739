# Writes one function of about n buffers, in a shape that would show a pass to be quadratic.
#   chain   each a view of the one before      slots   all live at once, of many sizes, and then again
#   nest    each in a loop inside the last     wide    all parameters
function buffer(extent) { return "!buf.buffer<bf16, [" extent "]>" }
function access(name, type) {
    printf "%%x%d = \"buf.load\"(%%%s, %%c0) <{ramp = 2}> : (%s, index) -> vector<2xbf16>\n", ++loads, name, type
}
function alloc(name, type) { printf "%%%s = \"buf.alloc\"() : () -> %s\n", name, type }

BEGIN {
    b = buffer(8)
    printf "\"func.func\"() <{sym_name = \"f\", function_type = (index"
    for (i = 0; shape == "wide" && i < n; i++) printf ", %s", b
    printf ") -> ()}> ({\n^entry(%%i: index"
    for (i = 0; shape == "wide" && i < n; i++) printf ", %%b%d: %s", i, b
    print "):\n%c0 = \"arith.constant\"() <{value = 0 : index}> : () -> index"

    if (shape == "chain") {
        alloc("b0", b)
        for (i = 1; i < n; i++) {
            printf "%%p%d = \"buf.data\"(%%b%d) : (%s) -> !buf.ptr<bf16>\n", i, i - 1, b
            printf "%%b%d = \"buf.decl\"(%%p%d) : (!buf.ptr<bf16>) -> %s\n", i, i, b
            access("b" i, b)
        }
    } else if (shape == "slots") {
        for (round = 0; round < 2; round++)
            for (turn = 0; turn < 2; turn++)
                for (i = 0; i < n / 2; i++) {
                    type = buffer(4 + 2 * (i * 7919 % n))
                    if (!turn) alloc("b" round "_" i, type)
                    access("b" round "_" i, type)
                }
    } else if (shape == "nest") {
        for (i = 0; i < n; i++) {
            if (i % 16 == 0) printf "\"scf.for\"(%%i, %%i, %%i) ({ ^body(%%t%d: index):\n", i
            alloc("b" i, b)
            access("b" i, b)
            access("b" int(i / 2), b)
        }
        for (i = 0; i < n; i += 16) print "\"scf.yield\"() : () -> () }) : (index, index, index) -> ()"
    } else {
        for (i = 0; i < n; i++) access("b" i, b)
    }
    print "\"func.return\"() : () -> ()\n}) : () -> ()"
}
