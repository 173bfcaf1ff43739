/* The linker's names, under --wrap, for what is wrapped and for its wrapper. */
#ifndef ORD_BENCH_WRAP_H
#define ORD_BENCH_WRAP_H

#define ORD_REAL(name) __asm__("__real_" #name)
#define ORD_WRAPPER(name) __asm__("__wrap_" #name)

#endif
