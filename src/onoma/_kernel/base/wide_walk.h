/* The walk of forest.pyx for sixteen rows at once, on processors with AVX-512.
   It adds the leaves in the same order, so its scores are the same to the last bit. */

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) && defined(__GNUC__) && defined(__linux__)
#include <immintrin.h>

static int onoma_is_wide(void) { return __builtin_cpu_supports("avx512f"); }

/* A tree is 32 features, 32 thresholds and 32 leaves. There are a multiple of 8 trees. */
__attribute__((target("avx512f")))
static void onoma_wide_walk(
    const float* trees, int size, const float* base, const int32_t* offsets, float* totals, int count
) {
    const __mmask16 used = (__mmask16) ((1u << count) - 1);
    const __m512i rows = _mm512_maskz_loadu_epi32(used, offsets), one = _mm512_set1_epi32(1);
    __m512 sums = _mm512_maskz_loadu_ps(used, totals);
    for (; size > 0; size -= 8, trees += 8 * 96) {
        __m512i nodes[8];
        __m512 total = _mm512_setzero_ps();
        for (int lane = 0; lane < 8; lane++) nodes[lane] = one;
        for (int depth = 0; depth < 5; depth++) {
            for (int lane = 0; lane < 8; lane++) {
                /* The last level's nodes are the second sixteen. */
                const float* level = trees + lane * 96 + (depth == 4 ? 16 : 0);
                __m512i features = _mm512_permutexvar_epi32(nodes[lane], _mm512_loadu_si512(level));
                __m512 thresholds = _mm512_permutexvar_ps(nodes[lane], _mm512_loadu_ps(level + 32));
                __m512 values = _mm512_mask_i32gather_ps(
                    thresholds, used, _mm512_add_epi32(rows, features), base, 4);
                __m512i left = _mm512_add_epi32(nodes[lane], nodes[lane]);
                __mmask16 above = _mm512_cmp_ps_mask(values, thresholds, _CMP_GT_OQ);
                nodes[lane] = _mm512_mask_add_epi32(left, above, left, one);
            }
        }
        for (int lane = 0; lane < 8; lane++) {
            const float* leaves = trees + lane * 96 + 64;
            total = _mm512_add_ps(total, _mm512_permutex2var_ps(
                _mm512_loadu_ps(leaves), nodes[lane], _mm512_loadu_ps(leaves + 16)));
        }
        sums = _mm512_add_ps(sums, total);
    }
    _mm512_mask_storeu_ps(totals, used, sums);
}

#else
static int onoma_is_wide(void) { return 0; }
#define onoma_wide_walk(trees, size, base, offsets, totals, count) ((void) 0)
#endif
