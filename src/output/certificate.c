#include "output/certificate.h"

#include <errno.h>
#include <inttypes.h>

enum { CERTIFICATE_VERSION = 1, VALUES_PER_LINE = 24 };

static bool write_list(FILE *stream, const char *before, const int64_t *numbers, unsigned count,
                       const char *after)
{
    bool written = fputs(before, stream) >= 0;
    for (unsigned i = 0; i < count; i++)
        written &= fprintf(stream, "%s%" PRId64, i ? ", " : "[", numbers[i]) > 0;
    return written && fprintf(stream, "]%s", after) > 0;
}

static bool write_moves(FILE *stream, const struct vector_rules *rules)
{
    bool written = fputs("  \"moves\": [\n", stream) >= 0;
    for (size_t move = 0; written && move < rules->nmoves; move++) {
        int64_t changes[MAX_WIDTH];
        for (unsigned i = 0; i < rules->width; i++)
            changes[i] = rules->moves[move][i];
        written = write_list(stream, "    ", changes, rules->width,
                             move + 1 < rules->nmoves ? ",\n" : "\n  ],\n");
    }
    return written;
}

static bool write_table(FILE *stream, const struct formula *formula)
{
    bool written = fputs("  \"table\": [", stream) >= 0;
    for (uint64_t i = 0, size = formula_size(formula); written && i < size; i++)
        written = fprintf(stream, "%s%s%u", i ? "," : "", i % VALUES_PER_LINE ? " " : "\n    ",
                          formula->values[i]) > 0;
    return written && fputs("\n  ]\n", stream) >= 0;
}

bool certificate_write(FILE *stream, const char *name, const struct vector_rules *rules,
                       const struct formula *formula, grundy_error *error)
{
    int64_t weights[MAX_WIDTH];
    int64_t preperiods[MAX_WIDTH];
    int64_t periods[MAX_WIDTH];
    for (unsigned i = 0; i < rules->width; i++) {
        weights[i] = (int64_t)rules->weights[i];
        preperiods[i] = (int64_t)formula->cycles[i].preperiod;
        periods[i] = (int64_t)formula->cycles[i].period.value;
    }
    bool written = fprintf(stream,
                           "{\n  \"format\": \"grundy-certificate\",\n  \"version\": %d,\n"
                           "  \"sequence\": \"%s\",\n",
                           CERTIFICATE_VERSION, need_name(formula->need)) > 0 &&
                   write_moves(stream, rules) &&
                   write_list(stream, "  \"weights\": ", weights, rules->width, ",\n") &&
                   write_list(stream, "  \"preperiod\": ", preperiods, rules->width, ",\n") &&
                   write_list(stream, "  \"period\": ", periods, rules->width, ",\n") &&
                   write_table(stream, formula) && fputs("}\n", stream) >= 0;
    return written || fail_system(error, errno, "write", name);
}
