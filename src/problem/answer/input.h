/* Takes a problem's fields from the stream of numbers. It ignores limits, but for vertices. */
#ifndef PROBLEM_ANSWER_INPUT_H
#define PROBLEM_ANSWER_INPUT_H

#include "batch/query.h"
#include "problem/run.h"
#include "text/scan/stream.h"

struct field_input {
    struct run *run;
    struct stream *numbers;
    /* Those that were taken to see whether a loop ends. TOKEN_LARGE stands for `digits`. */
    struct token ahead[UNTIL_MAX_NUMBERS];
    size_t nahead;
    struct buffer digits;
};

/* How many numbers can be taken straight from the stream. */
static inline size_t input_ready(const struct field_input *input)
{
    return input->nahead ? 0 : stream_ready(input->numbers);
}

/* Reads `count` numbers into the field's variable. */
bool input_slowly(struct field_input *input, const struct field *field, uint64_t count);

/* `count` is its length, if that is given. */
bool input_word(struct field_input *input, const struct field *field, uint64_t count, bool keeps);

static inline bool input_field(struct field_input *input, const struct field *field, uint64_t count)
{
    struct stream *numbers = input->numbers;
    struct value *value = &input->run->scope.values[field->slot];
    if (field->alphabet)
        return input_word(input, field, count, variable_of(input->run, field)->nuses > 0);
    if (field->count || input->nahead || numbers->next == numbers->end)
        return input_slowly(input, field, count);
    run_note_reading(input->run);
    value_set(value, (int64_t)*numbers->next++);
    return true;
}

/* Reads the last `count` numbers of a query, and keeps none. Nothing may have been looked at. */
bool input_query(struct field_input *input, struct query *query, const struct batch *batch,
                 uint64_t count);

/* Refuses a number of the field that has just been read, if it is outside the range. */
bool input_check_vertices(struct field_input *input, const struct field *field);

/* Takes what ends the loop, if that comes next. */
bool input_look_for_end(struct field_input *input, const struct statement *loop, bool *ends);

static inline bool input_ends_loop(struct field_input *input, const struct statement *loop,
                                   bool *ends)
{
    const struct stream *numbers = input->numbers;
    *ends = false;
    if (!input->nahead && numbers->next != numbers->end &&
        (loop->until.count == 0 || *numbers->next != (uint64_t)*loop->until.numbers))
        return true;
    return (loop->until.count == 0 && shortcuts_of(input->run, loop)->nleading == 0 &&
            cursor_find_word(numbers->cursor)) ||
           input_look_for_end(input, loop, ends);
}

bool input_is_at_end(struct field_input *input, bool *is_at_end);

bool fail_early_end(const struct field_input *input, const char *what);

#endif
