#include "output/certificate.h"

#include <inttypes.h>

enum { CERTIFICATE_VERSION = 1, VALUES_PER_LINE = 24 };

/* What stands around a part's numbers, and between its lines. */
static const struct {
    const char *opening, *line_break, *closing;
} frames[] = {
    [PART_PER_COUNTER] = {"[", "", "]"},
    [PART_ROWS] = {"[\n    [", "],\n    [", "]\n  ]"},
    [PART_TABLE] = {"[\n    ", ",\n    ", "\n  ]"},
};

static bool write_part(struct sink *sink, const struct game *game, enum need need,
                       const struct proof_part *part, grundy_error *error)
{
    uint64_t count = part->shape == PART_PER_COUNTER ? game->width : part->count(game, need);
    uint64_t per_line = part->shape == PART_TABLE ? VALUES_PER_LINE : game->width;
    bool written = sink_printf(sink, error, ",\n  \"%s\": ", part->name);
    const char *before = frames[part->shape].opening;
    for (uint64_t i = 0; written && i < count; i++) {
        written = sink_printf(sink, error, "%s%" PRId64, before, part->at(game, need, i));
        before = (i + 1) % per_line ? ", " : frames[part->shape].line_break;
    }
    return written && sink_printf(sink, error, "%s", frames[part->shape].closing);
}

bool certificate_write(struct sink *sink, const struct game *game, enum need need,
                       grundy_error *error)
{
    bool written = sink_printf(sink, error,
                               "{\n  \"format\": \"grundy-certificate\",\n  \"version\": %d,\n"
                               "  \"sequence\": \"%s\"",
                               CERTIFICATE_VERSION, need_name(need));
    for (const struct proof_part *part = game->class->proof->parts; written && part->name; part++)
        written = write_part(sink, game, need, part, error);
    return written && sink_printf(sink, error, "\n}\n");
}
