/* The loops that look at many characters at once. See primitives.py for what they do. */
#include <Python.h>
#include <stdint.h>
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

/* Bit i says whether low <= chars[i] <= high, for 16 characters. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
static inline unsigned toklex_between(const unsigned char *chars, char low, char high) {
    __m128i block = _mm_loadu_si128((const __m128i *)chars);
    if (low == high) return _mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(low)));
    block = _mm_add_epi8(block, _mm_set1_epi8(127 - high));
    return _mm_movemask_epi8(_mm_cmpgt_epi8(block, _mm_set1_epi8(126 - high + low)));
}
#else
static inline unsigned toklex_between(const unsigned char *chars, char low, char high) {
    const uint64_t each = 0x0101010101010101, top = each << 7;
    unsigned bits = 0;
    for (int half = 0; half < 16; half += 8) {
        uint64_t word = 0;
        for (int i = 0; i < 8; i++) word |= (uint64_t)chars[half + i] << 8 * i;
        uint64_t hits = ((word | top) - each * low) & (each * (128 + high) - (word & ~top));
        bits |= (unsigned)(((hits & ~word & top) >> 7) * 0x0102040810204080 >> 56) << half;
    }
    return bits;
}
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define TOKLEX_INLINE static __forceinline
static inline int toklex_lowest(unsigned bits) {
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
}
#else
#define TOKLEX_INLINE static inline __attribute__((always_inline))
#define toklex_lowest __builtin_ctz
#endif

/* The sets are literals of ASCII, so the loops over them unroll to constants. */
TOKLEX_INLINE unsigned toklex_in_ranges(const unsigned char *chars, const char *ranges) {
    unsigned bits = 0;
    for (size_t i = 0; i < strlen(ranges); i += 3)
        bits |= toklex_between(chars, ranges[i], ranges[i + 2]);
    return bits;
}

/* A block of 16 may start up to `readable`. Past that, a text read in place is near its end. */
TOKLEX_INLINE Py_ssize_t toklex_find(const unsigned char *chars, Py_ssize_t readable,
                                     Py_ssize_t pos, const char *stops) {
    for (; pos <= readable; pos += 16) {
        unsigned bits = 0;
        for (size_t i = 0; i <= strlen(stops); i++)
            bits |= toklex_between(chars + pos, stops[i], stops[i]);
        if (bits) return pos + toklex_lowest(bits);
    }
    return pos + strcspn((const char *)chars + pos, stops);
}

static Py_ssize_t toklex_skip_slowly(const unsigned char *chars, Py_ssize_t pos, const char *ranges) {
    for (const char *range = ranges; *range;)
        if (range[0] <= chars[pos] && chars[pos] <= range[2]) pos++, range = ranges;
        else range += 3;
    return pos;
}

TOKLEX_INLINE Py_ssize_t toklex_skip(const unsigned char *chars, Py_ssize_t readable,
                                     Py_ssize_t pos, const char *ranges) {
    for (; pos <= readable; pos += 16) {
        unsigned bits = toklex_in_ranges(chars + pos, ranges) ^ 0xFFFF;
        if (bits) return pos + toklex_lowest(bits);
    }
    return toklex_skip_slowly(chars, pos, ranges);
}
