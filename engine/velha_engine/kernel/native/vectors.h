/* Two loops that compilers turn into slow vector code. primitives.py says what they do. */

#include "constants.h"

#ifdef __AVX2__
#include <immintrin.h>
#define velha_load(numbers) _mm256_loadu_si256((const __m256i *)(numbers))

/* Eight parts that add up to the dot product. */
static inline __m256i velha_dot_parts(const short *a, const short *b) {
#ifdef __AVX512BW__
    __m512i sum = _mm512_setzero_si512();
    for (int i = 0; i < VELHA_NEURONS; i += 32)
        sum = _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_loadu_si512(a + i), _mm512_loadu_si512(b + i)));
    return _mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64(sum, 1));
#else
    __m256i sum = _mm256_setzero_si256();
    for (int i = 0; i < VELHA_NEURONS; i += 16)
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(velha_load(a + i), velha_load(b + i)));
    return sum;
#endif
}

static inline void velha_four_dots(const short *vectors, long long vector, const short *matrix,
                                   const int *rows, int *dots, long long first) {
#define PARTS(i) velha_dot_parts(vectors + vector * VELHA_NEURONS, matrix + rows[first + i] * VELHA_NEURONS)
    __m256i sums = _mm256_hadd_epi32(_mm256_hadd_epi32(PARTS(0), PARTS(1)), _mm256_hadd_epi32(PARTS(2), PARTS(3)));
#undef PARTS
    _mm_storeu_si128((__m128i *)(dots + first),
                     _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1)));
}

static inline long long velha_count_above(const int *lanes, int number, long long count) {
    __m256i limit = _mm256_set1_epi32(number);
    unsigned low = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(velha_load(lanes), limit)));
    unsigned high = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(velha_load(lanes + 8), limit)));
    return __builtin_popcount((high << 8 | low) & ((1u << count) - 1));
}

#else

static inline void velha_four_dots(const short *vectors, long long vector, const short *matrix,
                                   const int *rows, int *dots, long long first) {
    for (long long i = first; i < first + 4; i++) {
        const short *a = vectors + vector * VELHA_NEURONS, *b = matrix + rows[i] * VELHA_NEURONS;
        int sum = 0;
        for (int j = 0; j < VELHA_NEURONS; j++) sum += a[j] * b[j];
        dots[i] = sum;
    }
}

static inline long long velha_count_above(const int *lanes, int number, long long count) {
    int above = 0;
    for (long long i = 0; i < count; i++) above += lanes[i] > number;
    return above;
}

#endif
