/* The loops that look at many characters at once. See primitives.py for what they do. */
#pragma once
#include <Python.h>
#include <stdint.h>
#include <string.h>

#define TOKLEX_PADDING 32

typedef struct {
    const unsigned char *chars;
    Py_ssize_t readable; /* the last place at which a block of 16 may start */
    unsigned char *copy;
    Py_ssize_t room;
} ToklexText;

/* A long text of one byte a character is read in place. `chars` is NULL if memory ran out. */
static inline ToklexText toklex_load(ToklexText text, PyObject *source) {
    Py_ssize_t size = PyUnicode_GET_LENGTH(source);
    int width = PyUnicode_KIND(source);
    if (width == 1 && size > 1000) {
        text.chars = PyUnicode_1BYTE_DATA(source);
        text.readable = size - 16;
        return text;
    }
    if (size >= text.room) {
        unsigned char *larger = PyMem_Realloc(text.copy, size + 200 + TOKLEX_PADDING);
        if (larger == NULL) return (ToklexText){NULL};
        text.copy = larger;
        text.room = size + 200;
    }
    unsigned char *copy = text.copy;
    if (width == 1) {
        memcpy(copy, PyUnicode_DATA(source), size);
    } else if (width == 2) {
        const Py_UCS2 *wide = PyUnicode_2BYTE_DATA(source);
        for (Py_ssize_t i = 0; i < size; i++) copy[i] = wide[i] > 255 ? 255 : wide[i];
    } else {
        const Py_UCS4 *wide = PyUnicode_4BYTE_DATA(source);
        for (Py_ssize_t i = 0; i < size; i++) copy[i] = wide[i] > 255 ? 255 : wide[i];
    }
    memset(copy + size, 0, TOKLEX_PADDING);
    text.chars = copy;
    text.readable = size;
    return text;
}

#define toklex_find_in(text, pos, character) PyUnicode_FindChar(text, character, pos, PY_SSIZE_T_MAX, 1)

/* For a bytes object that nobody else has seen. */
static inline void toklex_shorten(PyObject *memory, Py_ssize_t size) {
    Py_SET_SIZE((PyVarObject *)memory, size);
    PyBytes_AS_STRING(memory)[size] = 0;
}

#ifdef _MSC_VER
#include <intrin.h>
#define TOKLEX_INLINE static __forceinline
#define toklex_usually(condition) (condition)
#define toklex_prefetch(address) ((void)0)
static inline Py_ssize_t toklex_lowest(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
}
#else
#define TOKLEX_INLINE static inline __attribute__((always_inline))
#define toklex_usually(condition) __builtin_expect(!!(condition), 1)
#define toklex_prefetch __builtin_prefetch
#define toklex_lowest(bits) (Py_ssize_t)(unsigned)__builtin_ctzll(bits)
#endif

/* A block of 16 characters gives hits. `toklex_first` is the place of the first, or 16 if none. */
#if !defined(TOKLEX_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#include <emmintrin.h>
typedef __m128i ToklexHits;
#define toklex_no_hits _mm_setzero_si128
#define toklex_either _mm_or_si128
static inline ToklexHits toklex_between(const unsigned char *chars, char low, char high) {
    __m128i block = _mm_loadu_si128((const __m128i *)chars);
    if (low == high) return _mm_cmpeq_epi8(block, _mm_set1_epi8(low));
    block = _mm_add_epi8(block, _mm_set1_epi8(127 - high));
    return _mm_cmpgt_epi8(block, _mm_set1_epi8(126 - high + low));
}
static inline Py_ssize_t toklex_first(ToklexHits hits, int wants_miss) {
    uint64_t bits = (unsigned)_mm_movemask_epi8(hits);
    return toklex_lowest(wants_miss ? ~bits : bits | 0x10000);
}
#elif !defined(TOKLEX_PORTABLE) && (defined(__AARCH64EL__) || defined(_M_ARM64))
#include <arm_neon.h>
typedef uint8x16_t ToklexHits;
#define toklex_no_hits() vdupq_n_u8(0)
#define toklex_either vorrq_u8
static inline ToklexHits toklex_between(const unsigned char *chars, char low, char high) {
    uint8x16_t block = vld1q_u8(chars);
    if (low == high) return vceqq_u8(block, vdupq_n_u8(low));
    return vcleq_u8(vsubq_u8(block, vdupq_n_u8(low)), vdupq_n_u8(high - low));
}
static inline Py_ssize_t toklex_first(ToklexHits hits, int wants_miss) {
    /* NEON cannot gather one bit a lane, but a narrowing shift gathers four. */
    uint64_t bits = vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(hits), 4)), 0);
    if (wants_miss) bits = ~bits;
    return bits ? toklex_lowest(bits) / 4 : 16;
}
#else
typedef unsigned ToklexHits;
#define toklex_no_hits() 0
#define toklex_either(one, other) ((one) | (other))
static inline ToklexHits toklex_between(const unsigned char *chars, char low, char high) {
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
static inline Py_ssize_t toklex_first(ToklexHits hits, int wants_miss) {
    return toklex_lowest(wants_miss ? ~hits : hits | 0x10000);
}
#endif

/* The sets are literals of ASCII, so the loops over them unroll to constants. */
TOKLEX_INLINE Py_ssize_t toklex_find(ToklexText text, Py_ssize_t pos, const char *stops) {
    if (!*stops) return pos + strlen((const char *)text.chars + pos); /* the C library's is wider */
    for (; pos <= text.readable; pos += 16) {
        ToklexHits hits = toklex_no_hits();
        for (size_t i = 0; i <= strlen(stops); i++)
            hits = toklex_either(hits, toklex_between(text.chars + pos, stops[i], stops[i]));
        Py_ssize_t first = toklex_first(hits, 0);
        if (first < 16) return pos + first;
    }
    return pos + strcspn((const char *)text.chars + pos, stops);
}

static Py_ssize_t toklex_skip_slowly(const unsigned char *chars, Py_ssize_t pos, const char *ranges) {
    for (const char *range = ranges; *range;)
        if (range[0] <= chars[pos] && chars[pos] <= range[2]) pos++, range = ranges;
        else range += 3;
    return pos;
}

TOKLEX_INLINE Py_ssize_t toklex_skip(ToklexText text, Py_ssize_t pos, const char *ranges) {
    for (; pos <= text.readable; pos += 16) {
        ToklexHits hits[2] = {toklex_no_hits(), toklex_no_hits()}; /* two short chains, side by side */
        for (size_t i = 0; i < strlen(ranges); i += 3)
            hits[i % 2] = toklex_either(hits[i % 2], toklex_between(text.chars + pos, ranges[i], ranges[i + 2]));
        Py_ssize_t first = toklex_first(toklex_either(hits[0], hits[1]), 1);
        if (first < 16) return pos + first;
    }
    return toklex_skip_slowly(text.chars, pos, ranges);
}

static inline Py_ssize_t toklex_count_above(PyObject *source, Py_ssize_t start, Py_ssize_t end, Py_UCS4 code) {
    int count = 0, width = PyUnicode_KIND(source);
    const void *data = PyUnicode_DATA(source);
    if (code >= PyUnicode_MAX_CHAR_VALUE(source)) return 0;
    /* A loop for each width, so that the compiler can take many characters a step. */
    if (width == 1)
        while (start < end) count += ((const Py_UCS1 *)data)[start++] > (Py_UCS1)code;
    else if (width == 2)
        while (start < end) count += ((const Py_UCS2 *)data)[start++] > (Py_UCS2)code;
    else
        while (start < end) count += ((const Py_UCS4 *)data)[start++] > code;
    return count;
}
