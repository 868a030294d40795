#include "problem/validate/lines.h"

#include "problem/validate/series.h"
#include "problem/validate/word_check.h"
#include "problem/words.h"

/* Passes simple numbers that are each followed by `gap`, and returns how many. */
static uint64_t pass_run(struct strict_text *text, struct field_check *check, uint64_t most,
                         char gap)
{
    uint64_t count = field_check_pass_run(check, &text->input.at, most, gap);
    if (gap == '\n' && count > 0) {
        text->line += count - 1;
        strict_count_line(text);
    }
    return count;
}

/* Lines renew the meter before it polls. The shortcut below declines once in each buffer. */
static bool note_reading(struct run *run)
{
    run_note_reading(run);
    return !is_cancelled(run->meter.watcher) || fail_cancelled(run->scope.error);
}

static inline bool take_item(struct validator *validator, struct field_check *check, uint64_t index)
{
    struct scope *scope = &validator->run.scope;
    return note_reading(&validator->run) &&
           (field_check_take(check, &validator->array, index, &validator->text, scope) ||
            field_check_name(check, index, scope->error) || reject(validator));
}

static bool take_items(struct validator *validator, struct series *items, uint64_t end)
{
    struct strict_text *text = &validator->text;
    struct field_check *check = &validator->fields[items->field->index];
    grundy_error *error = validator->run.scope.error;
    while (items->count < items->most && buffered_offset(&text->input) < end) {
        const uint64_t most =
            smaller(items->most - items->count, end - buffered_offset(&text->input));
        if (check->is_simple)
            items->count += pass_run(text, check, most, items->gap);
        if (items->count == items->most || buffered_offset(&text->input) >= end)
            break;
        if (!take_item(validator, check, items->count++))
            return false;
        if (!strict_take_gap(text, items->gap, error))
            return field_check_name(check, items->count, error) || reject(validator);
    }
    return note_reading(&validator->run);
}

/* Takes its numbers and the gaps between them. */
static bool take_field(struct validator *validator, struct field_check *check, uint64_t count,
                       char gap)
{
    if (count > 1 && !series_take(validator, &(struct series){take_items, .field = check->field,
                                                              .gap = gap, .most = count - 1}))
        return false;
    if (count > 0 && !take_item(validator, check, count - 1))
        return false;
    struct value *value = &validator->run.scope.values[check->field->slot];
    value_use_store(value);
    if (!check->is_kept)
        value->array = (struct array){NULL, count};
    return true;
}

static bool take_blank(struct strict_text *text, const struct field *next, grundy_error *error)
{
    strict_fill(text);
    return next->alphabet && *text->input.at != ' ' ? strict_fail(text, "a blank and a word", error)
                                                    : strict_take_gap(text, ' ', error);
}

/* Passes all but the last item of an array whose count is a name. Else NULL. */
static const char *pass_items(struct field_check *check, struct value *values, const char *at)
{
    const struct field *field = check->field;
    if (field->count->operation != OP_VARIABLE || field->count->slot == field->slot ||
        values[field->count->slot].number < 1)
        return NULL;
    const uint64_t count = (uint64_t)values[field->count->slot].number;
    values[field->slot].array = (struct array){NULL, count};
    return field_check_pass_run(check, &at, count - 1, ' ') == count - 1 ? at : NULL;
}

/* The shortcut for a line of simple fields. It takes all of it or nothing. */
static bool pass_line(struct validator *validator, const struct statement *read)
{
    struct strict_text *text = &validator->text;
    struct value *values = validator->run.scope.values;
    const char *at = text->input.at;
    const struct field *field = read->fields;
    for (struct field_check *check = &validator->fields[field->index]; field;
         field = field->next, check++)
        if (!check->can_pass || (field->count && !(at = pass_items(check, values, at))) ||
            !(at = field_check_pass(check, at, field->next ? ' ' : '\n',
                                    &values[field->slot].number)))
            return false;
    text->input.at = at;
    strict_count_line(text);
    run_note_reading(&validator->run);
    return true;
}

/* The same for a line with one short word. */
static bool pass_word(struct validator *validator, const struct statement *read)
{
    const struct field *field = read->fields;
    struct field_check *check = &validator->fields[field->index];
    struct buffered *input = &validator->text.input;
    if (!check->is_fixed || field->next || field->count || field->total || field->is_distinct ||
        field->order != ORDER_ANY)
        return false;
    const size_t length =
        word_take_short(&validator->run, field, (struct text){input->at, buffered_nbytes(input)});
    if (length == 0 || input->at[length] != '\n' || !field_check_admit(check, (int64_t)length))
        return false;
    if (!check->is_kept)
        validator->run.scope.values[field->slot].array.items = NULL;
    input->at += length + 1;
    strict_count_line(&validator->text);
    run_note_reading(&validator->run);
    return true;
}

static __attribute__((noinline)) bool take_line(struct run *run, const struct statement *read)
{
    struct validator *validator = (struct validator *)run;
    struct strict_text *text = &validator->text;
    struct field_check *check = &validator->fields[read->fields->index];
    bool is_empty = true;
    for (const struct field *field = read->fields; field; field = field->next) {
        uint64_t count = 0;
        check = &validator->fields[field->index];
        if (!count_items(run, field, &count) ||
            !field_check_begin(check, run, validator->subtask, field))
            return false;
        check->can_pass =
            check->is_simple && check->is_fixed && shortcuts_of(run, read)->can_restart;
        if (count > 0 && !is_empty && !take_blank(text, field, run->scope.error))
            return field_check_name(check, 0, run->scope.error) || reject(validator);
        run->scope.values[field->slot].store.nbytes = 0;
        if (field->alphabet
                ? !word_check_take(validator, check, count)
                : !take_field(validator, check, count, read->has_line_each ? '\n' : ' '))
            return false;
        is_empty &= count == 0;
    }
    if (is_empty && read->has_line_each)
        return true;
    return note_reading(run) &&
           (strict_take_gap(text, '\n', run->scope.error) ||
            field_check_name(check, UINT64_MAX, run->scope.error) || reject(validator));
}

bool validator_read(struct run *run, const struct statement *read)
{
    struct validator *validator = (struct validator *)run;
    validator->read_line = validator->text.line;
    return (read->fields->alphabet ? pass_word(validator, read) : pass_line(validator, read)) ||
           take_line(run, read);
}
