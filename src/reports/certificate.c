/* A proof as JSON, with all that another program needs to prove it again. */
#include <inttypes.h>

#include "automata/automaton.h"
#include "reports/reports.h"

enum { VALUES_PER_LINE = 24, MAX_ENTRIES = 2000000000 };

/* What stands around a part's numbers, and between its lines. */
static const struct {
    const char *opening, *line_break, *closing;
} frames[] = {
    [PART_NUMBER] = {"", "", ""},
    [PART_PAIRS] = {"[\n    [", "],\n    [", "]\n  ]"},
    [PART_PER_COUNTER] = {"[", "", "]"},
    [PART_ROWS] = {"[\n    [", "],\n    [", "]\n  ]"},
    [PART_TABLE] = {"[\n    ", ",\n    ", "\n  ]"},
};

static bool write_part(struct sink *sink, const struct game *game, enum need need,
                       const struct proof_part *part, grundy_error *error)
{
    uint64_t count = part->count ? part->count(game, need) : game->width;
    uint64_t per_line = part->shape == PART_TABLE   ? VALUES_PER_LINE
                        : part->shape == PART_PAIRS ? 2
                                                    : game->width;
    if (count > MAX_ENTRIES)
        return fail(error, GRUNDY_OUT_OF_REACH,
                    "a certificate can have 2 * 10^9 entries, and this one needs more");
    bool written = sink_printf(sink, error, ",\n  \"%s\": ", part->name);
    const char *before = frames[part->shape].opening;
    for (uint64_t i = 0; written && i < count; i++) {
        written = sink_printf(sink, error, "%s%" PRId64, before, part->at(game, need, i));
        before = (i + 1) % per_line ? ", " : frames[part->shape].line_break;
    }
    return written && sink_printf(sink, error, "%s", frames[part->shape].closing);
}

/* What version 1 can say is still written as that, for checkers that know no other. */
bool certificate_write(struct sink *sink, const struct game *game, enum need need,
                       grundy_error *error)
{
    const struct proof *proof = game->class->proof;
    need = proof->needs_values ? NEED_VALUE : need;
    bool written =
        sink_printf(sink, error, "{\n  \"format\": \"grundy-certificate\",\n  \"version\": %d,\n",
                    proof->kind ? 2 : 1) &&
        (!proof->kind || sink_printf(sink, error, "  \"kind\": \"%s\",\n", proof->kind)) &&
        sink_printf(sink, error, "  \"sequence\": \"%s\"",
                    game->settings.misere ? "misere" : need_name(need));
    for (const struct proof_part *part = proof->parts; written && part->name; part++)
        written = write_part(sink, game, need, part, error);
    return written && sink_printf(sink, error, "\n}\n");
}

/* Lines hold only the language's symbols, of which JSON minds none, and blanks. */
static void put_lines(struct sink *sink, const struct game *game)
{
    const char *line = NULL;
    for (size_t i = 0; (line = game->class->line_at(game, i)); i++) {
        sink_put(sink, "%s\n    \"", i ? "," : "  \"lines\": [");
        for (; *line; line++)
            sink_put(sink, "%c", *line == '\t' ? ' ' : *line);
        sink_put(sink, "\"");
    }
    sink_put(sink, "\n  ],\n");
}

static void put_rows(struct sink *sink, const uint32_t *numbers, size_t nrows, size_t length,
                     size_t stride)
{
    for (size_t row = 0; row < nrows; row++)
        for (size_t i = 0; i < length; i++)
            sink_put(sink, "%s%" PRIu32,
                     i     ? ", "
                     : row ? "],\n    ["
                           : "[\n    [",
                     numbers[row * stride + i]);
    sink_put(sink, "]\n  ]");
}

void certificate_put_automaton(struct sink *sink, const struct game *game,
                               const struct proved_automaton *proved)
{
    const struct automaton *automaton = proved->automaton;
    const struct digits digits = automaton->all->digits;
    const enum need need = proved->kind == FORMULA_OF_LOSSES ? NEED_OUTCOME : NEED_VALUE;
    sink_put(sink,
             "{\n  \"format\": \"grundy-certificate\",\n  \"version\": 3,\n"
             "  \"kind\": \"automaton\",\n  \"sequence\": \"%s\",\n",
             game->settings.misere ? "misere" : need_name(need));
    put_lines(sink, game);
    sink_put(sink, digits.is_fibonacci ? "  \"digits\": \"fibonacci\",\n" : "  \"digits\": %u,\n",
             digits.radix);
    if (need == NEED_VALUE)
        sink_put(sink, "  \"value\": \"%s\",\n",
                 proved->kind == FORMULA_OF_PLACES ? "place" : "number");
    for (uint32_t state = 0; state < automaton->nstates; state++)
        sink_put(sink, "%s%d", state ? ", " : "  \"accepts\": [", automaton->accepts[state]);
    sink_put(sink, "],\n  \"steps\": ");
    put_rows(sink, automaton->steps, automaton->nstates, automaton->nletters, automaton->nletters);
    sink_put(sink, ",\n  \"measure\": %s", proved->measure->is_largest ? "\"largest\"" : "");
    if (!proved->measure->is_largest)
        put_rows(sink, (const uint32_t *)&proved->measure->weights, proved->measure->nsums,
                 game->width, GRUNDY_MAX_COUNTERS);
    sink_put(sink, "\n}\n");
}
