/* Takes a problem's fields from the stream of numbers. It ignores limits, but for vertices. */
#ifndef PROBLEM_INTAKE_H
#define PROBLEM_INTAKE_H

#include "batch/query.h"
#include "problem/run.h"
#include "text/scan/stream.h"

struct intake {
    struct run *run;
    struct stream *numbers;
    /* Those that were taken to see whether a loop ends. TOKEN_LARGE stands for `digits`. */
    struct token ahead[UNTIL_MAX_NUMBERS];
    size_t nahead;
    struct buffer digits;
};

/* How many numbers can be taken straight from the stream. */
static inline size_t intake_ready(const struct intake *intake)
{
    return intake->nahead ? 0 : stream_ready(intake->numbers);
}

/* Reads `count` numbers into the field's variable. */
bool intake_slowly(struct intake *intake, const struct field *field, uint64_t count);

static inline bool intake_field(struct intake *intake, const struct field *field, uint64_t count)
{
    struct stream *numbers = intake->numbers;
    struct value *value = &intake->run->scope.values[field->slot];
    if (field->count || intake->nahead || numbers->next == numbers->end)
        return intake_slowly(intake, field, count);
    run_note_reading(intake->run);
    value_set(value, (int64_t)*numbers->next++);
    return true;
}

/* Reads the last `count` numbers of a query, and keeps none. Nothing may have been looked at. */
bool intake_query(struct intake *intake, struct query *query, const struct batch *batch,
                  uint64_t count);

/* Refuses a number of the field that has just been read, if it is outside the range. */
bool intake_check_vertices(struct intake *intake, const struct field *field);

/* Takes what ends the loop, if that comes next. */
bool intake_look_for_end(struct intake *intake, const struct statement *loop, bool *ends);

static inline bool intake_ends_loop(struct intake *intake, const struct statement *loop, bool *ends)
{
    const struct stream *numbers = intake->numbers;
    *ends = false;
    return (!intake->nahead && numbers->next != numbers->end &&
            (loop->until.count == 0 || *numbers->next != (uint64_t)*loop->until.numbers)) ||
           intake_look_for_end(intake, loop, ends);
}

bool intake_is_at_end(struct intake *intake, bool *is_at_end);

bool fail_early_end(const struct intake *intake, const char *what);

#endif
