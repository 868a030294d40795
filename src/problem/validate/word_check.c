#include "problem/validate/word_check.h"

#include <inttypes.h>

#include "problem/words.h"
#include "text/lex/words.h"

/* What `distinct` and an order need to know of the characters so far. */
struct seen {
    bool has[128];
    char previous;
};

static bool check_letters(const struct validator *validator, const struct field_check *check,
                          struct text letters, struct seen *seen)
{
    const struct field *field = check->field;
    grundy_error *error = validator->run.scope.error;
    struct place place = strict_place(&validator->text);
    for (size_t i = 0; i < letters.nbytes; i++, place.column++) {
        const char letter = letters.bytes[i];
        if (field->order != ORDER_ANY &&
            letter - seen->previous < (field->order == ORDER_INCREASING))
            return fail_at(error, place, "%.60s: '%c' follows '%c', but the word must be %s",
                           check->variable->name, letter, seen->previous,
                           field->order == ORDER_INCREASING ? "increasing" : "sorted");
        if (field->is_distinct && seen->has[(unsigned char)letter])
            return fail_at(error, place,
                           "%.60s: '%c' comes twice, but its characters must be distinct",
                           check->variable->name, letter);
        seen->has[(unsigned char)letter] = true;
        seen->previous = letter;
    }
    return true;
}

/* One that is longer than `most` is only measured. */
static bool take_letters(struct validator *validator, const struct field_check *check,
                         uint64_t most, uint64_t *length)
{
    const struct field *field = check->field;
    struct buffered *input = &validator->text.input;
    struct run *run = &validator->run;
    const bool is_plain = !field->is_distinct && field->order == ORDER_ANY;
    struct seen seen;
    if (!is_plain)
        seen = (struct seen){0};
    for (bool goes_on = true; goes_on;) {
        const size_t nshown = buffered_show(input, STRICT_WINDOW);
        struct text letters = {input->at, 0};
        if (!word_extend(run, field, (struct text){input->at, nshown},
                         most - smaller(most, *length), &letters.nbytes))
            return false;
        *length += letters.nbytes;
        if (!is_plain && !check_letters(validator, check, letters, &seen))
            return reject(validator);
        if (!run_note_part(run, letters.nbytes))
            return false;
        input->at += letters.nbytes;
        goes_on = letters.nbytes == nshown && nshown > 0;
    }
    return true;
}

static bool check_word(struct validator *validator, struct field_check *check, uint64_t count,
                       uint64_t length, struct place start)
{
    const struct field *field = check->field;
    struct strict_text *text = &validator->text;
    grundy_error *error = validator->run.scope.error;
    strict_fill(text);
    const struct text rest = {text->input.at, buffered_nbytes(&text->input)};
    if (count > 0 && rest.nbytes > 0 && !is_whitespace(*rest.bytes))
        return fail_stray(&validator->run, field, rest, strict_place(text));
    if (count > 0 && length == 0)
        return strict_fail(text, "a word", error) || field_check_name(check, 0, error);
    if (field->count && length != count)
        return fail_length(&validator->run, field, length, count, start);
    return field_check_bounds(check, (struct long_number){.small = (int64_t)length}, error) ||
           error_place(error, start) || field_check_name(check, 0, error);
}

bool word_check_take(struct validator *validator, struct field_check *check, uint64_t count)
{
    const struct field *field = check->field;
    const struct place start = strict_place(&validator->text);
    struct value *value = &validator->run.scope.values[field->slot];
    const int64_t high = check->bounds.high.small;
    const uint64_t most = smaller(field->count ? count : UINT64_MAX, high < 0 ? 0 : (uint64_t)high);
    uint64_t length = 0;
    if (count > 0 && !take_letters(validator, check, check->is_kept ? most : 0, &length))
        return false;
    value_use_store(value);
    if (!check->is_kept)
        value->array = (struct array){NULL, length};
    return check_word(validator, check, count, length, start) || reject(validator);
}
