/* An op that Loom.td does not define. */
struct MendOp {
    static StringRef getOperationName()
    {
        return "loom.mend";
    }
};
