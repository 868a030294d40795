#include "problem/rows.h"

static struct value *column_of(const struct run *run, const struct field *field)
{
    return &run->scope.values[variable_of(run, field)->column];
}

bool rows_start(struct run *run, const struct statement *columns)
{
    for (const struct field *field = columns->rows.read->fields; field; field = field->next) {
        struct value *column = column_of(run, field);
        column->store.nbytes = column->digits.nbytes = 0;
        value_use_store(column);
    }
    return true;
}

static bool add_cell(struct value *column, const struct value *cell, struct array numbers)
{
    bool added = cell->digits.nbytes ||
                 buffer_append(&column->store, numbers.items, numbers.count * sizeof(int64_t));
    for (size_t i = 0; added && cell->digits.nbytes && i < numbers.count; i++)
        added = store_number(column, long_number_in(cell, numbers.items[i]));
    value_use_store(column);
    return added;
}

bool rows_add(struct run *run, const struct statement *row)
{
    for (const struct field *field = row->rows.read->fields; field; field = field->next) {
        const struct variable *variable = variable_of(run, field);
        const struct value *cell = &run->scope.values[field->slot];
        if (run->scope.program->variables[variable->column].nuses > 0 &&
            !add_cell(column_of(run, field), cell,
                      variable->is_array ? cell->array : (struct array){&cell->number, 1}))
            return fail_memory(run->scope.error);
    }
    return true;
}
