/* Vector instructions chosen at run time from one source. */
#ifndef LINKLENS_BASE_VECTOR_H
#define LINKLENS_BASE_VECTOR_H

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define VECTOR_PLAIN
#endif
#endif

/* Marks a static function for compilation once per instruction set. Give it a name that is unique
 * in the program: clang 14 exports its resolver. Resolvers run before ThreadSanitizer is ready,
 * so that build has no clones. */
#if !defined(__x86_64__) || !defined(__gnu_linux__) || defined(VECTOR_PLAIN) || \
    defined(__SANITIZE_THREAD__)
#define VECTOR_CLONES
#elif defined(__clang__) || __GNUC__ < 12
#define VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTOR_CLONES __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

/* For helpers of a cloned function, which must take on its instruction set. */
#define VECTOR_INLINE static inline __attribute__((always_inline))

/* Before a loop. A short array stays in registers only if the loops over it are unrolled whole. */
#define UNROLL(times) VECTOR_PRAGMA(GCC unroll times)
#define VECTOR_PRAGMA(words) _Pragma(#words)

/* Makes this thread treat denormal numbers as zero, and returns the mode to restore. Correlations
 * along long rings decay into denormals, which cost a hundred cycles each on many processors. */
unsigned vector_flush_denormals(void);
void vector_restore_denormals(unsigned mode);

#endif
