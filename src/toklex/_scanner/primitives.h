/* The three loops that look at many characters at once. See primitives.py for what they do. */
#include <Python.h>
#include <string.h>

#define TOKLEX_PADDING 32

static inline void toklex_copy(unsigned char *chars, PyObject *text) {
    Py_ssize_t size = PyUnicode_GET_LENGTH(text);
    if (PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND) {
        memcpy(chars, PyUnicode_DATA(text), size);
    } else if (PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND) {
        const Py_UCS2 *wide = PyUnicode_2BYTE_DATA(text);
        for (Py_ssize_t i = 0; i < size; i++) chars[i] = wide[i] > 255 ? 255 : wide[i];
    } else {
        const Py_UCS4 *wide = PyUnicode_4BYTE_DATA(text);
        for (Py_ssize_t i = 0; i < size; i++) chars[i] = wide[i] > 255 ? 255 : wide[i];
    }
    memset(chars + size, 0, TOKLEX_PADDING);
}

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
/* Sixteen characters a step. The sets are literals, so the inner loops unroll to constants. */
#define TOKLEX_INLINE static inline __attribute__((always_inline))
typedef unsigned char toklex_block __attribute__((vector_size(16), aligned(1), may_alias));
typedef char toklex_hits __attribute__((vector_size(16)));

TOKLEX_INLINE int toklex_first(toklex_hits hits) {
#ifdef __SSE2__
    return __builtin_ctz(__builtin_ia32_pmovmskb128(hits) | 0x10000);
#else
    unsigned long long half[2];
    memcpy(half, &hits, 16);
    return half[0] ? __builtin_ctzll(half[0]) / 8 : half[1] ? 8 + __builtin_ctzll(half[1]) / 8 : 16;
#endif
}
#define TOKLEX_STEP 16
#else
#define TOKLEX_INLINE static inline
typedef unsigned char toklex_block;
typedef int toklex_hits;
#define toklex_first(hits) (!((hits) & 1))
#define TOKLEX_STEP 1
#endif

TOKLEX_INLINE Py_ssize_t toklex_find(const unsigned char *chars, Py_ssize_t pos, const char *stops) {
    for (;; pos += TOKLEX_STEP) {
        toklex_block block = *(const toklex_block *)(chars + pos);
        toklex_hits hits = (toklex_hits)(block == 0);
        for (size_t i = 0; i < strlen(stops); i++)
            hits |= (toklex_hits)(block == (unsigned char)stops[i]);
        int first = toklex_first(hits);
        if (first < TOKLEX_STEP) return pos + first;
    }
}

TOKLEX_INLINE Py_ssize_t toklex_skip(const unsigned char *chars, Py_ssize_t pos, const char *ranges) {
    for (;; pos += TOKLEX_STEP) {
        toklex_block block = *(const toklex_block *)(chars + pos);
        toklex_hits hits = ~(toklex_hits){0};
        for (size_t i = 0; i < strlen(ranges); i += 3) {
            unsigned char low = ranges[i], width = ranges[i + 2] - low;
            hits &= (toklex_hits)((toklex_block)(block - low) > width);
        }
        int first = toklex_first(hits);
        if (first < TOKLEX_STEP) return pos + first;
    }
}
