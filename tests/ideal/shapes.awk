# Writes an ideal graph of about n nodes: awk -v shape=SHAPE -v format=xml|text -v n=SIZE -f shapes.awk
#
#   program   guards, diamonds and strip-mined loops in a row; every guard has an exit at Root
#   switch    one Jump whose cases all meet in one Region
#   chain     Regions of one way in, each with a load, listed from the last
#   broken    loop ends that all fail at one node with very many outputs, and dead Ifs

# The second pass of XML writes the edges. A node with very many inputs is opened, fed and closed.
function open_node(id, class, spec) {
    user = id; slot = 0; user_spec = spec
    if (format == "text")
        printf "%d %s ===", id, class
    else if (pass == 1)
        printf "<node id='%d'><properties><p name='name'>%s</p><p name='idx'>%d</p>%s</properties></node>\n",
            id, class, id, spec == "" ? "" : "<p name='dump_spec'>" spec "</p>"
}

function feed(input) {
    if (format == "text")
        printf " %s", input
    else if (pass == 2 && input != "_")
        printf "<edge from='%d' to='%d' index='%d'/>\n", input, user, slot
    slot++
}

function close_node() {
    if (format == "text")
        print " [[ ]] " user_spec
}

# Returns its number. Among the inputs, +K is the node K further on.
function node(class, inputs, spec,    count, list, i) {
    open_node(++last, class, spec)
    count = split(inputs, list, " ")
    for (i = 1; i <= count; i++)
        feed(list[i] ~ /^\+/ ? last + list[i] : list[i])
    close_node()
    return last
}

function program(    fork) {
    while (last < n) {
        fork = node("RangeCheck", control " " node("Bool", "_ " value))
        exits[++num_exits] = node("Halt", node("IfFalse", fork))
        fork = node("If", node("IfTrue", fork) " " one)
        node("IfTrue", fork); node("IfFalse", fork)
        control = node("Region", "+0 " last - 1 " " last)
        value = node("Phi", control " " value " " one)
        control = node("OuterStripMinedLoop", "+0 " control " +9")
        control = node("CountedLoop", "+0 " control " +4")
        value = node("AddI", "_ " node("Phi", control " " value " +1") " " one)
        fork = node("CountedLoopEnd", control " " value)
        node("IfTrue", fork)
        fork = node("OuterStripMinedLoopEnd", node("SafePoint", node("IfFalse", fork)) " " value)
        node("IfTrue", fork)
        control = node("IfFalse", fork)
    }
}

function cases(    jump, i) {
    jump = node("Jump", control " " value)
    while (last < n)
        node("JumpProj", jump)
    open_node(control = ++last, "Region"); feed(control)
    for (i = jump + 1; i < control; i++)
        feed(i)
    close_node()
}

function chain(    merge) {
    control = last + 1
    while (last < n) {
        merge = node("Region", "+0 +2")
        value = node("LoadI", merge " " value)
    }
    node("Region", "+0 3")
}

function broken(    hub, poll) {
    hub = node("CountedLoopEnd", "_ _")
    poll = node("SafePoint", node("IfFalse", hub))
    while (last < n) {
        node("CastII", hub)
        exits[++num_exits] = node("OuterStripMinedLoopEnd", poll " " value)
    }
}

function graph(    i) {
    last = 1; num_exits = 0
    node("Start", "+0 0")
    control = node("Parm", 2, "Control"); value = node("Parm", 2, "Parm0: int")
    one = node("ConI", 0, "#int:1")
    if (shape == "program") program(); else if (shape == "switch") cases()
    else if (shape == "chain") chain(); else broken()
    exits[++num_exits] = node("Return", control " " value)
    open_node(0, "Root"); feed(0)
    for (i = 1; i <= num_exits; i++)
        feed(exits[i])
    close_node()
}

BEGIN {
    if (format == "text") {
        print "AFTER: print_ideal"
        graph()
        exit
    }
    print "<graphDocument><group><graph name='Iter GVN 1'><nodes>"
    pass = 1; graph()
    print "</nodes><edges>"
    pass = 2; graph()
    print "</edges></graph></group></graphDocument>"
}
