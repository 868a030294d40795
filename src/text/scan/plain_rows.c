#include "text/scan/plain_rows.h"

/* Returns how many rows there are, or 0. */
static uint64_t blank_unchosen(const struct lexer *model, struct rows_text text, char *out)
{
    const struct row_shape *shape = &model->shape;
    struct range kept = shape->chosen.ranges[0];
    uint64_t reach = kept.high == LAST_CELL ? kept.low : kept.high + 1;
    struct table_text table = {.bytes = text.bytes,
                               .nbytes = (size_t)(text.end - text.bytes),
                               .separator = lexer_gap(model),
                               .kept = kept,
                               .ncells = shape->ncells ? shape->ncells : reach,
                               .has_no_more_cells = shape->ncells};
    bool may_blank = shape->chosen.count && table.separator != ' ' && !shape->has_wide_commas &&
                     reach <= table.ncells && table.ncells <= MAX_BLANKED_CELLS;
    return may_blank ? model->kernel->blank_columns(table, out) : 0;
}

static bool tidy(const struct lexer *model, struct rows_text text, char *out,
                 struct tidy_counts *counts)
{
    const struct chosen_columns *chosen = &model->shape.chosen;
    struct untidy_text untidy = {.bytes = text.bytes,
                                 .nbytes = (size_t)(text.end - text.bytes),
                                 .separator = lexer_gap(model),
                                 .starts_line = text.starts_line,
                                 .has_labels = chosen->ranges->low == 1,
                                 .has_late_comments = !model->syntax.as_scanf && !chosen->count};
    bool skips_at_most_labels =
        chosen->ranges->low <= 1 &&
        (!chosen->count || larger(model->shape.ncells, 1) - 1 <= chosen->ranges->high);
    if (skips_at_most_labels && model->kernel->tidy(untidy, out, counts))
        return true;
    uint64_t nrows = blank_unchosen(model, text, out);
    untidy.bytes = out;
    untidy.has_labels = false;
    if (!nrows || !model->kernel->tidy(untidy, out, counts))
        return false;
    counts->nrows = nrows;
    return true;
}

bool plain_rows_make(struct plain_rows *plain, const struct lexer *model, struct rows_text text,
                     struct buffer *buffer)
{
    const struct chosen_columns *chosen = &model->shape.chosen;
    size_t nbytes = (size_t)(text.end - text.bytes);
    if (!model->kernel->tidy || chosen->count > 1 || chosen->reorders || nbytes > STRIP_NBYTES)
        return false;
    /* Where the first cell is text, only the lexer can tell a comment from a row. */
    if (!columns_have(chosen, 0) && memchr(text.bytes, '#', nbytes))
        return false;
    char *out = buffer_reserve(buffer, KERNEL_LOOKBEHIND + nbytes + 2 * KERNEL_SLACK);
    if (!out)
        return false;
    out = (char *)memset(out, ' ', KERNEL_LOOKBEHIND) + KERNEL_LOOKBEHIND;
    if (!tidy(model, text, out, &plain->counts))
        return false;
    const char *first = skip_to_digit(out, out + nbytes);
    bool has_floats = plain->counts.has_floats;
    plain->text = (struct plain_text){first, (size_t)(out + nbytes - first), ' '};
    plain->shape = &model->shape;
    plain->must_fill_header = has_floats && lexer_floats_need_header(model);
    return plain->text.nbytes > 0 && !(has_floats && model->syntax.as_scanf) &&
           (!plain->must_fill_header || (text.starts_line && text.ends_line));
}

static bool row_fits(const struct plain_rows *plain, uint64_t count)
{
    const struct row_shape *shape = plain->shape;
    const struct range *range = shape->chosen.ranges;
    uint64_t ncells = range->low + count;
    if (plain->must_fill_header && ncells != shape->ncells)
        return false;
    return !shape->chosen.count ||
           ((ncells >= shape->chosen.least_ncells || shape->may_be_short) &&
            ncells - 1 <= range->high && (!shape->ncells || ncells <= shape->ncells));
}

bool plain_rows_fit(const struct plain_rows *plain, uint64_t nlines, uint64_t least, uint64_t most)
{
    return (!plain->counts.nrows || plain->counts.nrows == nlines) && row_fits(plain, least) &&
           row_fits(plain, most);
}

bool plain_rows_fit_strip(const struct plain_rows *plain, const struct strip *strip)
{
    if (!plain->shape->chosen.count && !plain->must_fill_header)
        return true;
    uint32_t least = strip->nlines ? strip->line_ends[0] : 0;
    uint32_t most = least;
    for (size_t i = 1; i < strip->nlines; i++) {
        uint32_t count = strip->line_ends[i] - strip->line_ends[i - 1];
        least = count < least ? count : least;
        most = count > most ? count : most;
    }
    return plain_rows_fit(plain, strip->nlines, least, most);
}
