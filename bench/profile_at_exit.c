/* For a program that counts its branches. A campaign's jobs end in _exit(), which would lose their
 * counts. Link with --wrap=_exit. */
#include "wrap.h"

_Noreturn void real_exit(int status) ORD_REAL(_exit);
_Noreturn void write_and_exit(int status) ORD_WRAPPER(_exit);
int write_profile(void) __asm__("__llvm_profile_write_file");

_Noreturn void write_and_exit(int status)
{
    write_profile();
    real_exit(status);
}
