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
    bool added = cell->digits.nbytes || numbers.count == 0 ||
                 buffer_append(&column->store, numbers.items, numbers.count * sizeof(int64_t));
    for (size_t i = 0; added && cell->digits.nbytes && i < numbers.count; i++)
        added = store_number(column, long_number_in(cell, numbers.items[i]));
    value_use_store(column);
    return added;
}

bool rows_add_cell(struct run *run, const struct field *field)
{
    const struct variable *variable = variable_of(run, field);
    const struct value *cell = &run->scope.values[field->slot];
    return run->scope.program->variables[variable->column].nuses == 0 ||
           add_cell(column_of(run, field), cell,
                    variable->is_array ? cell->array : (struct array){&cell->number, 1}) ||
           fail_memory(run->scope.error);
}

bool rows_add(struct run *run, const struct statement *row)
{
    for (const struct field *field = row->rows.read->fields; field; field = field->next)
        if (!rows_add_cell(run, field))
            return false;
    return true;
}

bool rows_vertices(struct run *run, const struct rows_line *tree, int64_t *low, int64_t *high)
{
    const struct field *first = tree->read->fields;
    const struct limits *limits[] = {&first->limits, &first->next->limits};
    int64_t lows[] = {0, INT64_MAX};
    int64_t highs[] = {0, INT64_MIN};
    for (size_t i = 0; i < 2; i++) {
        const struct expression *least = limits[i]->low.expression;
        const struct expression *greatest = limits[i]->high.expression;
        if (((i == 0 || !mentions(least, first->slot)) &&
             !evaluate_number(&run->scope, least, &lows[i])) ||
            ((i == 0 || !mentions(greatest, first->slot)) &&
             !evaluate_number(&run->scope, greatest, &highs[i])))
            return false;
    }
    *low = lows[lows[1] < lows[0]];
    *high = highs[highs[1] > highs[0]];
    return true;
}
