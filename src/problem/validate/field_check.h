/* Checks the numbers of one field against its limits. */
#ifndef PROBLEM_VALIDATE_FIELD_CHECK_H
#define PROBLEM_VALIDATE_FIELD_CHECK_H

#include "kernels/kernel.h"
#include "problem/bounds.h"
#include "text/read/strict_text.h"

enum { REACHED_LOW = 1, REACHED_HIGH = 2, REACHED_TOTAL = 4 };

/* What is known of a field in one file. It starts as zeros, but for the first two. */
struct field_check {
    const struct kernel *kernel;
    bool keeps_puts; /* even an array that is only put */
    const struct field *field;
    bool is_kept;
    const struct variable *variable;
    bool is_fixed; /* its bounds are known, and will not change */
    struct bounds bounds;
    bool is_simple; /* a number within the bounds needs no other check, and need not be kept */
    bool can_pass;  /* in the shortcut for a whole line */
    int128 sum;
    int64_t total;
    int128 leeway; /* how much greater the sum could have begun, and still kept to the total */
    unsigned reached;
};

/* All zeros is ready. It serves one array at a time. */
struct array_check {
    struct hash_table seen;
    struct long_number previous;
    struct buffer previous_digits, key;
};

/* Else an array is only counted. */
static inline bool must_keep(const struct variable *variable, bool keeps_puts)
{
    return !takes_any_length(variable) || (keeps_puts && variable->nputs > 0);
}

/* Brings the bounds and the total up to date. */
bool field_check_begin(struct field_check *check, struct run *run, const struct subtask *subtask,
                       const struct field *field);

/* Of a number, or of a word's length. It also adds that to the total. */
bool field_check_bounds(struct field_check *check, struct long_number number, grundy_error *error);

/* Takes the number with this index, from 0, and gives it to the field's variable. */
bool field_check_take(struct field_check *check, struct array_check *array, uint64_t index,
                      struct strict_text *text, struct scope *scope);

/* Is it within the bounds? It then notes those that it reaches. */
static inline bool field_check_admit(struct field_check *check, int64_t number)
{
    int64_t low = check->bounds.low.small;
    int64_t high = check->bounds.high.small;
    if (number > low && number < high)
        return true;
    if (number < low || number > high)
        return false;
    check->reached |= (number == low ? REACHED_LOW : 0) | (number == high ? REACHED_HIGH : 0);
    return true;
}

/* The shortcut: takes a short number that is within the bounds, and `gap` after it. Else NULL. */
static inline const char *field_check_pass(struct field_check *check, const char *at, char gap,
                                           int64_t *number)
{
    const char *end = strict_take_short(at, number);
    return end && *end == gap && field_check_admit(check, *number) ? end + 1 : NULL;
}

/* The kernel's part of the next function. It may stop early. */
uint64_t field_check_pass_many(struct field_check *check, const char **at, uint64_t most, char gap);

/* Takes up to `most` in a row. It moves *at past them, and returns how many they are. */
static inline uint64_t field_check_pass_run(struct field_check *check, const char **at,
                                            uint64_t most, char gap)
{
    uint64_t count = most > 2 ? field_check_pass_many(check, at, most, gap) : 0;
    int64_t number = 0;
    for (const char *next = NULL;
         count < most && (next = field_check_pass(check, *at, gap, &number)); count++)
        *at = next;
    return count;
}

/* Puts the field's name before the error's message. */
bool field_check_name(const struct field_check *check, uint64_t index, grundy_error *error);

/* For later numbers of the same array. */
struct field_check field_check_fork(const struct field_check *check);

/* `later` has checked the numbers that come next, as if they were the first. */
static inline bool field_check_can_join(const struct field_check *check,
                                        const struct field_check *later)
{
    return !later->field || check->sum <= later->leeway;
}

void field_check_join(struct field_check *check, const struct field_check *later);

void array_check_free(struct array_check *array);

#endif
