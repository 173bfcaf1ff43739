/* ordeal itself has no dialects beyond the built-in ones. */
#include "targets/dialects.h"

const ord_dialect *const *ord_extra_dialects(void)
{
    return NULL;
}
