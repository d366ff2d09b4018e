/* libFuzzer's entry point. rules.mk compiles it once for each target. */
#include "support/fuzz_targets.h"

#include <stdint.h>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET fuzz_table
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    FUZZ_TARGET((const char *)bytes, size);
    return 0;
}
