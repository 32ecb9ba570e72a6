/* Three loops that compilers turn into slow vector code. primitives.py says what they do. */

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

static inline void velha_row_dots(const short *vectors, long long vector, const short *matrix, long long first_row,
                                  const int *rows, long long start, long long end, int *dots) {
    short inputs[VELHA_NEURONS]; /* a copy, which stays in registers */
    __builtin_memcpy(inputs, vectors + vector * VELHA_NEURONS, sizeof inputs);
    for (long long i = start; i < end; i += 4) {
#define PARTS(j) velha_dot_parts(inputs, matrix + (first_row + rows[i + j < end ? i + j : i]) * VELHA_NEURONS)
        __m256i sums = _mm256_hadd_epi32(_mm256_hadd_epi32(PARTS(0), PARTS(1)), _mm256_hadd_epi32(PARTS(2), PARTS(3)));
#undef PARTS
        _mm_storeu_si128((__m128i *)(dots + i - start),
                         _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1)));
    }
}

/* Each 128 bits of a register gather four parts of one product, so little is left to add across. */
static inline void velha_hidden_dots(const short *vectors, long long vector, const short *tiles,
                                     long long matrix, int *dots) {
#ifdef __AVX512BW__
#define WIDE(name) _mm512_##name
#define SPREAD _mm512_broadcast_i32x4
    typedef __m512i wide;
#else
#define WIDE(name) _mm256_##name
#define SPREAD _mm256_broadcastsi128_si256
    typedef __m256i wide;
#endif
#define ADD_ACROSS(size, a, b) WIDE(add_epi32)(WIDE(unpacklo_##size)(a, b), WIDE(unpackhi_##size)(a, b))
    const __m128i *inputs = (const __m128i *)(vectors + vector * VELHA_NEURONS);
    for (int first = 0; first < VELHA_HIDDEN; first += sizeof(wide) / 4) {
        wide sums[4] = {0};
        for (int tile = 0; tile < VELHA_NEURONS / 8; tile++) {
            const short *weights = tiles + (matrix * VELHA_NEURONS + 8 * tile) * VELHA_HIDDEN + 2 * first;
            for (int i = 0; i < 4; i++)
                sums[i] = WIDE(add_epi32)(sums[i], WIDE(madd_epi16)(SPREAD(inputs[tile]), *(const wide *)(weights + 2 * VELHA_HIDDEN * i)));
        }
        wide total = ADD_ACROSS(epi64, ADD_ACROSS(epi32, sums[0], sums[1]), ADD_ACROSS(epi32, sums[2], sums[3]));
        __builtin_memcpy(dots + first, &total, sizeof total);
    }
#undef WIDE
#undef SPREAD
#undef ADD_ACROSS
}

static inline void velha_count_above(const int *numbers, long long start, long long end,
                                     long long first, int *above) {
    __m256i low = _mm256_setzero_si256(), high = low;
    for (long long i = start; i < end; i++) {
        __m256i other = _mm256_set1_epi32(numbers[i]);
        low = _mm256_sub_epi32(low, _mm256_cmpgt_epi32(other, velha_load(numbers + first)));
        high = _mm256_sub_epi32(high, _mm256_cmpgt_epi32(other, velha_load(numbers + first + 8)));
    }
    _mm256_storeu_si256((__m256i *)above, low);
    _mm256_storeu_si256((__m256i *)(above + 8), high);
}

#else

static inline void velha_row_dots(const short *vectors, long long vector, const short *matrix, long long first_row,
                                  const int *rows, long long start, long long end, int *dots) {
    for (long long i = start; i < end; i++) {
        const short *a = vectors + vector * VELHA_NEURONS, *b = matrix + (first_row + rows[i]) * VELHA_NEURONS;
        int sum = 0;
        for (int j = 0; j < VELHA_NEURONS; j++) sum += a[j] * b[j];
        dots[i - start] = sum;
    }
}

static inline void velha_hidden_dots(const short *vectors, long long vector, const short *tiles,
                                     long long matrix, int *dots) {
    for (int row = 0; row < VELHA_HIDDEN; row++) {
        const short *a = vectors + vector * VELHA_NEURONS;
        const short *b = tiles + (matrix * VELHA_NEURONS + 2 * (row % 4)) * VELHA_HIDDEN + 8 * (row / 4);
        int sum = 0;
        for (int i = 0; i < VELHA_NEURONS; i += 8)
            for (int j = 0; j < 8; j++) sum += a[i + j] * b[i * VELHA_HIDDEN + j];
        dots[row] = sum;
    }
}

static inline void velha_count_above(const int *numbers, long long start, long long end,
                                     long long first, int *above) {
    int counts[VELHA_LANES] = {0};
    for (long long i = start; i < end; i++)
        for (int lane = 0; lane < VELHA_LANES; lane++) counts[lane] += numbers[i] > numbers[first + lane];
    for (int lane = 0; lane < VELHA_LANES; lane++) above[lane] = counts[lane];
}

#endif
