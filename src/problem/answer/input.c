#include "problem/answer/input.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/strings/decimal.h"
#include "problem/bounds.h"
#include "problem/words.h"
#include "text/lex/words.h"

static grundy_error *error_of(const struct field_input *input)
{
    return input->run->scope.error;
}

/* The game may not be known yet, so the number cannot be folded as it comes. */
static bool keep_digits(struct field_input *input, struct token *token)
{
    struct lexer *lexer = input->numbers->lexer;
    input->digits.nbytes = 0;
    if (!buffer_printf(&input->digits, "%" PRIu64, lexer->open.number))
        return fail_memory(error_of(input));
    fold_set(&lexer->fold, 1);
    lexer->kept_digits = &input->digits;
    bool taken = stream_take(input->numbers, token, error_of(input));
    bool is_kept = lexer->kept_digits && buffer_append(&input->digits, "", 1);
    lexer->kept_digits = NULL;
    token->kind = TOKEN_LARGE;
    return taken && (is_kept || fail_memory(error_of(input)));
}

static bool take_new(struct field_input *input, struct token *token)
{
    return stream_take(input->numbers, token, error_of(input)) &&
           (token->kind != TOKEN_LARGE || keep_digits(input, token));
}

static bool look_ahead(struct field_input *input, size_t index)
{
    return index < input->nahead || take_new(input, &input->ahead[input->nahead++]);
}

static bool take(struct field_input *input, struct token *token)
{
    if (input->nahead == 0)
        return take_new(input, token);
    *token = input->ahead[0];
    memmove(input->ahead, input->ahead + 1, --input->nahead * sizeof *token);
    return true;
}

bool input_is_at_end(struct field_input *input, bool *is_at_end)
{
    *is_at_end = false;
    if (input_ready(input))
        return true;
    bool looked = look_ahead(input, 0);
    *is_at_end = input->ahead[0].kind == TOKEN_END;
    return looked;
}

bool fail_early_end(const struct field_input *input, const char *what)
{
    return fail_at(error_of(input), input->ahead[0].place,
                   "the input ends where %.70s should be; complete the file, or correct its counts",
                   what);
}

static bool keep_long(struct field_input *input, const struct token *token, struct value *value,
                      int64_t *number)
{
    *number = next_long_mark(value);
    return (token->kind == TOKEN_LARGE
                ? buffer_append(&value->digits, input->digits.bytes, input->digits.nbytes)
                : buffer_printf(&value->digits, "%" PRIu64, token->number) &&
                      buffer_append(&value->digits, "", 1)) ||
           fail_memory(error_of(input));
}

static bool fail_minus(const struct field_input *input, const struct token *token)
{
    return fail_at(error_of(input), token->place, "a minus sign; numbers must be 0 or more");
}

static bool convert(struct field_input *input, const struct field *field, const struct token *token,
                    int64_t *number)
{
    const struct variable *variable = variable_of(input->run, field);
    const bool is_negative = token->negative;
    bool fits = token->kind == TOKEN_NUMBER && token->number - is_negative <= INT64_MAX;
    *number = (int64_t)(is_negative ? -token->number : token->number);
    if (is_only_put(variable) && is_negative)
        return fail_minus(input, token);
    if (is_negative && token->kind == TOKEN_NUMBER && token->number == 0)
        return fail_at(error_of(input), token->place, "a minus sign before 0; remove it");
    if (fits || variable->nuses == 0)
        return true;
    if (is_only_put(variable))
        return keep_long(input, token, &input->run->scope.values[field->slot], number);
    return fail_at(error_of(input), token->place,
                   "this number is too large; %.60s is computed with, so it must fit in 64 bits "
                   "with a sign",
                   variable->name);
}

static bool take_number(struct field_input *input, const struct field *field, int64_t *number)
{
    struct token token;
    if (!take(input, &token))
        return false;
    if (token.kind != TOKEN_END)
        return convert(input, field, &token, number);
    input->ahead[0] = token;
    return fail_early_end(input, variable_of(input->run, field)->name);
}

/* A count only says how long to go on reading. It never decides an allocation. */
static bool take_array(struct field_input *input, const struct field *field, uint64_t count,
                       struct value *value)
{
    bool is_used = variable_of(input->run, field)->nuses > 0;
    value->store.nbytes = 0;
    for (size_t nready = 0; count > 0; count -= larger(nready, 1)) {
        int64_t number = 0;
        nready = smaller(input_ready(input), count);
        if (nready == 0 && !take_number(input, field, &number))
            return false;
        const void *run = nready ? (const void *)stream_take_run(input->numbers, nready) : &number;
        if (is_used && !buffer_append(&value->store, run, larger(nready, 1) * sizeof number))
            return fail_memory(error_of(input));
    }
    value_use_store(value);
    return true;
}

/* It is at the cursor, perhaps in two chunks. */
static bool refuse_stray(struct field_input *input, const struct field *field)
{
    struct cursor *cursor = input->numbers->cursor;
    struct text rest;
    return cursor_peek_line(cursor, 0, sizeof(uint32_t), &rest, error_of(input)) &&
           fail_stray(input->run, field, rest, lexer_place(&cursor->lexer));
}

/* One that is longer than `most` is only measured. */
static bool take_letters(struct field_input *input, const struct field *field, uint64_t most,
                         uint64_t *length)
{
    struct cursor *cursor = input->numbers->cursor;
    while (!cursor->at_end) {
        const struct text unread = cursor_unread(cursor);
        size_t nbytes = 0;
        if (!word_extend(input->run, field, unread, most - smaller(most, *length), &nbytes))
            return false;
        *length += nbytes;
        cursor_pass_letters(cursor, nbytes);
        if (nbytes < unread.nbytes)
            return ends_word(unread.bytes[nbytes]) || refuse_stray(input, field);
        if (!cursor_fill(cursor, error_of(input)))
            return false;
    }
    return true;
}

static __attribute__((noinline)) bool
take_word(struct field_input *input, const struct field *field, uint64_t count, bool keeps)
{
    struct value *value = &input->run->scope.values[field->slot];
    struct stream *numbers = input->numbers;
    value->store.nbytes = 0;
    value_use_store(value);
    if (count == 0)
        return true;
    run_note_reading(input->run);
    assert(input->nahead == 0 || input->ahead[0].kind == TOKEN_END);
    if (!cursor_skip_whitespace(numbers->cursor, error_of(input)))
        return false;
    if (numbers->cursor->at_end)
        return look_ahead(input, 0) && fail_early_end(input, variable_of(input->run, field)->name);
    numbers->place = lexer_place(numbers->lexer);
    const uint64_t most = !keeps ? 0 : field->count ? count : UINT64_MAX;
    uint64_t length = 0;
    return take_letters(input, field, most, &length) &&
           (!field->count || length == count ||
            fail_length(input->run, field, length, count, numbers->place));
}

bool input_word(struct field_input *input, const struct field *field, uint64_t count, bool keeps)
{
    struct cursor *cursor = input->numbers->cursor;
    if (count == 0 || !cursor_find_word(cursor))
        return take_word(input, field, count, keeps);
    const struct text unread = cursor_unread(cursor);
    const size_t length = word_take_short(input->run, field, unread);
    if (length == 0 || !is_whitespace(unread.bytes[length]) || (field->count && length != count))
        return take_word(input, field, count, keeps);
    run_note_reading(input->run);
    meter_charge(&input->run->meter, keeps ? length : 0);
    input->numbers->place = lexer_place(&cursor->lexer);
    cursor_pass_letters(cursor, length);
    return true;
}

bool input_slowly(struct field_input *input, const struct field *field, uint64_t count)
{
    struct value *value = &input->run->scope.values[field->slot];
    value->digits.nbytes = 0;
    if (count > 0)
        run_note_reading(input->run);
    if (field->count)
        return take_array(input, field, count, value);
    value->is_set = true;
    return take_number(input, field, &value->number);
}

static bool take_into_query(struct field_input *input, struct query *query,
                            const struct batch *batch, uint64_t nmissing)
{
    struct stream *numbers = input->numbers;
    grundy_error *error = error_of(input);
    struct token token;
    if (!stream_take(numbers, &token, error))
        return false;
    if (token.kind == TOKEN_END)
        return query_fail_short(query, query_count(query) + nmissing, token.place, error);
    if (token.kind == TOKEN_LARGE &&
        !(query_fold_next(query, batch, nmissing == 1, token.place, &numbers->lexer->fold, error) &&
          stream_take(numbers, &token, error)))
        return false;
    if (token.negative)
        return fail_minus(input, &token);
    return query_add(query, batch, nmissing == 1, &token, error) ||
           error_place(error, stream_place(numbers));
}

bool input_query(struct field_input *input, struct query *query, const struct batch *batch,
                 uint64_t count)
{
    struct stream *numbers = input->numbers;
    while (count > 0) {
        size_t nready = smaller(stream_ready(numbers), count);
        size_t nadded = query_add_in_reach(query, batch, numbers->next, nready);
        if (nadded > 0)
            stream_take_run(numbers, nadded);
        else if (!take_into_query(input, query, batch, count))
            return false;
        count -= larger(nadded, 1);
    }
    return true;
}

bool input_check_vertices(struct field_input *input, const struct field *field)
{
    static const struct subtask none;
    const struct value *value = &input->run->scope.values[field->slot];
    const struct array numbers = field->count ? value->array : (struct array){&value->number, 1};
    struct bounds bounds;
    if (!bounds_of(input->run, &none, field, &bounds))
        return false;
    for (size_t i = 0; i < numbers.count; i++) {
        struct long_number vertex = long_number_in(value, numbers.items[i]);
        if (!bounds_hold(&bounds, vertex))
            return fail(error_of(input), GRUNDY_BAD_INPUT,
                        "there is no vertex %s; %.60s is in %s..%s", spell_long(vertex).text,
                        variable_of(input->run, field)->name, spell_long(bounds.low).text,
                        spell_long(bounds.high).text);
    }
    return true;
}

static bool token_is(const struct token *token, int64_t number)
{
    return token->kind == TOKEN_NUMBER && token->number == magnitude_of(number) &&
           token->negative == (number < 0);
}

/*
 * Where a word may come, no token can be taken on trial. The closing numbers from `first` on must
 * then be spelled plainly. Those before it have been seen.
 */
static bool look_among_words(struct field_input *input, const struct statement *loop, size_t first,
                             bool *ends)
{
    struct cursor *cursor = input->numbers->cursor;
    char marks[UNTIL_MAX_NUMBERS * (DECIMAL_MAX_DIGITS + 2) + 1];
    if (!cursor_skip_whitespace(cursor, error_of(input)))
        return false;
    *ends = cursor->at_end && first == 0;
    if (cursor->at_end || loop->until.count == 0)
        return true;
    /* Most words show at once that they are no such number. */
    const char start = *cursor_unread(cursor).bytes;
    if (!is_digit(start) && start != '-')
        return true;
    for (size_t i = first, nbytes = 0; i < loop->until.count; i++)
        nbytes += (size_t)snprintf(marks + nbytes, sizeof marks - nbytes, "%" PRId64 " ",
                                   loop->until.numbers[i]);
    if (!cursor_peek_words(cursor, marks, ends, error_of(input)))
        return false;
    for (size_t i = first; *ends && i < loop->until.count; i++)
        if (!look_ahead(input, i))
            return false;
    if (*ends) {
        input->nahead = 0;
        run_note_reading(input->run);
    }
    return true;
}

bool input_look_for_end(struct field_input *input, const struct statement *loop, bool *ends)
{
    const int64_t *marks = loop->until.numbers;
    const size_t count = loop->until.count;
    const size_t nleading = shortcuts_of(input->run, loop)->nleading;
    if (nleading == 0)
        return look_among_words(input, loop, 0, ends);
    if (!input_is_at_end(input, ends))
        return false;
    if (*ends || count == 0)
        return true;
    if (count == 1 && input_ready(input)) {
        *ends = *input->numbers->next == (uint64_t)*marks;
        stream_take_run(input->numbers, *ends);
        input->run->nreads += *ends;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (i == nleading)
            return look_among_words(input, loop, i, ends);
        if (!look_ahead(input, i))
            return false;
        if (!token_is(&input->ahead[i], marks[i]))
            return true;
    }
    input->nahead -= count;
    memmove(input->ahead, input->ahead + count, input->nahead * sizeof *input->ahead);
    run_note_reading(input->run);
    *ends = true;
    return true;
}
