/* What sites.awk puts around each call that may report, or that asks. */
#ifndef ORD_BENCH_SWITCHES_SITE_H
#define ORD_BENCH_SWITCHES_SITE_H

#include <ordeal/verify.h>

typedef struct ord_site {
    const char *name;
    unsigned line;
    bool asks, is_off;
    bool has_run, has_fired; /* A question fires when it is refused. */
} ord_site;

/* The sites that are under way, innermost first. */
typedef struct ord_site_frame {
    ord_site *site;
    const struct ord_site_frame *outer;
} ord_site_frame;

extern const ord_site_frame *ord_site_stack;

static inline void ord_site_leave(const ord_site_frame *frame)
{
    ord_site_stack = frame->outer;
}

/* The linker gathers the section, so a site is known even if it never fires. */
#define ORD_SITE(name, line, function, ...)                                                        \
    ({                                                                                             \
        static ord_site site_ __attribute__((used, section("ord_sites"))) = {name, line};          \
        ord_site_frame frame_ __attribute__((cleanup(ord_site_leave))) = {&site_, ord_site_stack}; \
        ord_site_stack = &frame_;                                                                  \
        function(__VA_ARGS__);                                                                     \
    })

typedef struct ord_ask_frame {
    ord_site *site;
    const ord_check *check;
} ord_ask_frame;

void ord_ask_leave(const ord_ask_frame *frame);

#define ORD_ASK(name, line, function, check, ...)                                                  \
    ({                                                                                             \
        static ord_site site_ __attribute__((used, section("ord_sites"))) = {name, line, true};    \
        ord_ask_frame frame_ __attribute__((cleanup(ord_ask_leave))) = {&site_, check};            \
        site_.is_off ? ORD_UNASKED_##function(check, __VA_ARGS__) : function(check, __VA_ARGS__);  \
    })

#define ORD_UNASKED_ord_check_structure_of(check, other) true
#define ORD_UNASKED_ord_check_unfailed(check, other) true
#define ORD_UNASKED_ord_check_block_is_sound(check, block) true
#define ORD_UNASKED_ord_check_terminator(check, block) ord_unasked_terminator(block)
#define ORD_UNASKED_ord_check_once_verified ord_unasked_resume

const ord_op *ord_unasked_terminator(const ord_block *block);
void ord_unasked_resume(ord_check *check, const ord_op *other, ord_resume_fn *resume,
                        const void *data);

#endif
