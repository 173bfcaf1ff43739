/* What sites.awk puts around each call that may report. */
#ifndef ORD_BENCH_SWITCHES_SITE_H
#define ORD_BENCH_SWITCHES_SITE_H

typedef struct ord_site {
    const char *name;
    unsigned line;
    _Bool is_off, has_fired;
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

#endif
