/* Comes before a C solution: LeetCode's headers, and reading and writing for each type of a signature. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driver.h"

/* Nothing is ever freed: a solution may return its input, or point *returnColumnSizes at it. */
#define JUDGE_TYPE(type, name, get, put) \
    typedef struct { type **rows, *items, item; int size, *sizes; } judge_##name##s; \
    static inline type *judge_fill_##name(int size) { \
        type *items = malloc(size * sizeof(type)); \
        for (int i = 0; i < size; i++) items[i] = get(); \
        return items; \
    } \
    static inline judge_##name##s judge_read_##name(int levels) { \
        judge_##name##s value = {.size = levels ? judge_int() : 0}; \
        if (levels == 0) value.item = get(); \
        if (levels == 1) value.items = judge_fill_##name(value.size); \
        if (levels < 2) return value; \
        int cols = judge_int(); \
        value.rows = malloc(value.size * sizeof(type *)); \
        value.sizes = malloc(value.size * sizeof(int)); \
        for (int r = 0; r < value.size; r++) value.rows[r] = judge_fill_##name(value.sizes[r] = cols); \
        return value; \
    } \
    static inline void judge_write_##name(judge_##name##s value, int levels) { \
        if (levels == 0) { put(value.item); return; } \
        if (value.size && !(levels == 1 ? (void *)value.items : (void *)value.rows)) { judge_put("null"); return; } \
        if (value.size == INT_MIN) judge_odd("an array without setting *returnSize"); \
        if (value.size < 0) judge_odd("an array with a negative size"); \
        if (levels == 2 && value.size && (value.sizes == JUDGE_UNSET || !value.sizes)) \
            judge_odd("an array without setting *returnColumnSizes"); \
        judge_put("["); \
        for (int i = 0; i < value.size; i++) { \
            if (i) judge_put(","); \
            if (levels == 1) put(value.items[i]); \
            else judge_write_##name((judge_##name##s){.items = value.rows[i], .size = value.sizes[i]}, 1); \
        } \
        judge_put("]"); \
    }

static inline void judge_put_truth(bool value) { judge_put(value ? "true" : "false"); }

JUDGE_TYPE(int, int, judge_int, judge_put_int)
JUDGE_TYPE(char, char, judge_char, judge_put_char)
JUDGE_TYPE(bool, bool, judge_int, judge_put_truth)
