#include "problem/intake.h"

#include <inttypes.h>

#include "problem/field_check.h"

static grundy_error *error_of(const struct intake *intake)
{
    return intake->run->scope.error;
}

/* The game may not be known yet, so the number cannot be folded as it comes. */
static bool keep_digits(struct intake *intake, struct token *token)
{
    struct lexer *lexer = intake->numbers->lexer;
    intake->digits.nbytes = 0;
    if (!buffer_printf(&intake->digits, "%" PRIu64, lexer->open.number))
        return fail_memory(error_of(intake));
    fold_set(&lexer->fold, 1);
    lexer->kept_digits = &intake->digits;
    bool taken = stream_take(intake->numbers, token, error_of(intake));
    bool is_kept = lexer->kept_digits && buffer_append(&intake->digits, "", 1);
    lexer->kept_digits = NULL;
    token->kind = TOKEN_LARGE;
    return taken && (is_kept || fail_memory(error_of(intake)));
}

static bool take_new(struct intake *intake, struct token *token)
{
    return stream_take(intake->numbers, token, error_of(intake)) &&
           (token->kind != TOKEN_LARGE || keep_digits(intake, token));
}

static bool look_ahead(struct intake *intake, size_t index)
{
    return index < intake->nahead || take_new(intake, &intake->ahead[intake->nahead++]);
}

static bool take(struct intake *intake, struct token *token)
{
    if (intake->nahead == 0)
        return take_new(intake, token);
    *token = intake->ahead[0];
    memmove(intake->ahead, intake->ahead + 1, --intake->nahead * sizeof *token);
    return true;
}

bool intake_is_at_end(struct intake *intake, bool *is_at_end)
{
    *is_at_end = false;
    if (intake_ready(intake))
        return true;
    bool looked = look_ahead(intake, 0);
    *is_at_end = intake->ahead[0].kind == TOKEN_END;
    return looked;
}

bool fail_early_end(const struct intake *intake, const char *what)
{
    return fail_at(error_of(intake), intake->ahead[0].place,
                   "the input ends where %.70s should be; complete the file, or correct its counts",
                   what);
}

static bool keep_long(struct intake *intake, const struct token *token, struct value *value,
                      int64_t *number)
{
    *number = next_long_mark(value);
    return (token->kind == TOKEN_LARGE
                ? buffer_append(&value->digits, intake->digits.bytes, intake->digits.nbytes)
                : buffer_printf(&value->digits, "%" PRIu64, token->number) &&
                      buffer_append(&value->digits, "", 1)) ||
           fail_memory(error_of(intake));
}

static bool fail_minus(const struct intake *intake, const struct token *token)
{
    return fail_at(error_of(intake), token->place, "a minus sign; numbers must be 0 or more");
}

static bool convert(struct intake *intake, const struct field *field, const struct token *token,
                    int64_t *number)
{
    const struct variable *variable = variable_of(intake->run, field);
    const bool is_negative = token->negative;
    bool fits = token->kind == TOKEN_NUMBER && token->number - is_negative <= INT64_MAX;
    *number = (int64_t)(is_negative ? -token->number : token->number);
    if (is_only_put(variable) && is_negative)
        return fail_minus(intake, token);
    if (is_negative && token->kind == TOKEN_NUMBER && token->number == 0)
        return fail_at(error_of(intake), token->place, "a minus sign before 0; remove it");
    if (fits || variable->nuses == 0)
        return true;
    if (is_only_put(variable))
        return keep_long(intake, token, &intake->run->scope.values[field->slot], number);
    return fail_at(error_of(intake), token->place,
                   "this number is too large; %.60s is computed with, so it must fit in 64 bits "
                   "with a sign",
                   variable->name);
}

static bool take_number(struct intake *intake, const struct field *field, int64_t *number)
{
    struct token token;
    if (!take(intake, &token))
        return false;
    if (token.kind != TOKEN_END)
        return convert(intake, field, &token, number);
    intake->ahead[0] = token;
    return fail_early_end(intake, variable_of(intake->run, field)->name);
}

/* A count only says how long to go on reading. It never decides an allocation. */
static bool take_array(struct intake *intake, const struct field *field, uint64_t count,
                       struct value *value)
{
    bool is_used = variable_of(intake->run, field)->nuses > 0;
    value->store.nbytes = 0;
    for (size_t nready = 0; count > 0; count -= larger(nready, 1)) {
        int64_t number = 0;
        nready = smaller(intake_ready(intake), count);
        if (nready == 0 && !take_number(intake, field, &number))
            return false;
        const void *run = nready ? (const void *)stream_take_run(intake->numbers, nready) : &number;
        if (is_used && !buffer_append(&value->store, run, larger(nready, 1) * sizeof number))
            return fail_memory(error_of(intake));
    }
    value_use_store(value);
    return true;
}

bool intake_slowly(struct intake *intake, const struct field *field, uint64_t count)
{
    struct value *value = &intake->run->scope.values[field->slot];
    value->digits.nbytes = 0;
    if (count > 0)
        run_note_reading(intake->run);
    if (field->count)
        return take_array(intake, field, count, value);
    value->is_set = true;
    return take_number(intake, field, &value->number);
}

static bool take_into_query(struct intake *intake, struct query *query, const struct batch *batch,
                            uint64_t nmissing)
{
    struct stream *numbers = intake->numbers;
    grundy_error *error = error_of(intake);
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
        return fail_minus(intake, &token);
    return query_add(query, batch, nmissing == 1, &token, error) ||
           error_place(error, stream_place(numbers));
}

bool intake_query(struct intake *intake, struct query *query, const struct batch *batch,
                  uint64_t count)
{
    struct stream *numbers = intake->numbers;
    while (count > 0) {
        size_t nready = smaller(stream_ready(numbers), count);
        size_t nadded = query_add_in_reach(query, batch, numbers->next, nready);
        if (nadded > 0)
            stream_take_run(numbers, nadded);
        else if (!take_into_query(intake, query, batch, count))
            return false;
        count -= larger(nadded, 1);
    }
    return true;
}

bool intake_check_vertices(struct intake *intake, const struct field *field)
{
    static const struct subtask none;
    const struct value *value = &intake->run->scope.values[field->slot];
    const struct array numbers = field->count ? value->array : (struct array){&value->number, 1};
    struct bounds bounds;
    if (!bounds_of(intake->run, &none, field, &bounds))
        return false;
    for (size_t i = 0; i < numbers.count; i++) {
        struct long_number vertex = long_number_in(value, numbers.items[i]);
        if (!bounds_hold(&bounds, vertex))
            return fail(error_of(intake), GRUNDY_BAD_INPUT,
                        "there is no vertex %s; %.60s is in %s..%s", spell_long(vertex).text,
                        variable_of(intake->run, field)->name, spell_long(bounds.low).text,
                        spell_long(bounds.high).text);
    }
    return true;
}

static bool token_is(const struct token *token, int64_t number)
{
    return token->kind == TOKEN_NUMBER && token->number == magnitude_of(number) &&
           token->negative == (number < 0);
}

bool intake_look_for_end(struct intake *intake, const struct statement *loop, bool *ends)
{
    const int64_t *marks = loop->until.numbers;
    const size_t count = loop->until.count;
    if (!intake_is_at_end(intake, ends))
        return false;
    if (*ends || count == 0)
        return true;
    if (count == 1 && intake_ready(intake)) {
        *ends = *intake->numbers->next == (uint64_t)*marks;
        stream_take_run(intake->numbers, *ends);
        intake->run->nreads += *ends;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (!look_ahead(intake, i))
            return false;
        if (!token_is(&intake->ahead[i], marks[i]))
            return true;
    }
    intake->nahead -= count;
    memmove(intake->ahead, intake->ahead + count, intake->nahead * sizeof *intake->ahead);
    run_note_reading(intake->run);
    *ends = true;
    return true;
}
