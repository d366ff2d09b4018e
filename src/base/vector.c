#include "linklens/base/vector.h"

#ifdef __x86_64__
#include <xmmintrin.h>

enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };

unsigned vector_flush_denormals(void)
{
    const unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO);
    return mode;
}

void vector_restore_denormals(unsigned mode)
{
    _mm_setcsr(mode);
}

#else /* 64-bit Arm handles denormals at full speed. */

unsigned vector_flush_denormals(void)
{
    return 0;
}

void vector_restore_denormals(unsigned mode)
{
    (void)mode;
}

#endif
