/* The processor's own instructions, under each compiler's name for them. See primitives.py. */

typedef unsigned long long velha_bits;

#define velha_bit(index) (1ULL << (index))
#define velha_scramble(bits) (((bits) ^ (bits) >> 32) * 0x9E3779B97F4A7C15ULL)

#ifdef _MSC_VER
#include <intrin.h>
#define velha_count_bits(bits) ((long long)__popcnt64(bits))
#define velha_lowest_bit(bits) velha_count_bits(~(bits) & ((bits) - 1))
#define velha_prefetch(words, index) ((void)0)
#define velha_try_lock(words, index) (!(_InterlockedOr64((__int64 *)(words) + (index), 1) & 1))
#define velha_unlock(words, index, value) _InterlockedExchange64((__int64 *)(words) + (index), value)
#else
#define velha_count_bits(bits) ((long long)__builtin_popcountll(bits))
#define velha_lowest_bit(bits) ((long long)__builtin_ctzll(bits))
#define velha_prefetch(words, index) __builtin_prefetch((words) + (index))
#define velha_try_lock(words, index) (!(__atomic_fetch_or((words) + (index), 1, __ATOMIC_ACQUIRE) & 1))
#define velha_unlock(words, index, value) __atomic_store_n((words) + (index), value, __ATOMIC_RELEASE)
#endif

#ifdef __BMI2__
#define velha_extract_bits(bits, mask) ((long long)__builtin_ia32_pext_di(bits, mask))
#else
static inline long long velha_extract_bits(velha_bits bits, velha_bits mask) {
    long long packed = 0;
    for (int place = 0; mask; mask &= mask - 1, place++)
        packed |= (long long)((bits & mask & (0 - mask)) != 0) << place;
    return packed;
}
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static inline double velha_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>
static inline double velha_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif

static inline int velha_x86_level(void) {
#if defined(__x86_64__) && defined(__GNUC__)
#define HAS(feature) __builtin_cpu_supports(feature)
    if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma"))) return 0;
    /* Before Zen 3, AMD's bit extraction is slower than the loop above. */
    if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) return 0;
    return HAS("avx512f") && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") && HAS("avx512vl") ? 4 : 3;
#undef HAS
#else
    return 0;
#endif
}
