#include "batch/shard.h"

#include <errno.h>

#include "base/decimal.h"

/* Moves *offset on to the start of a line, or to the end of the file. It must be above 0. */
static bool find_line_start(FILE *stream, uint64_t *offset)
{
    if (fseeko(stream, (off_t)*offset - 1, SEEK_SET) != 0)
        return false;
    for (int before = getc_unlocked(stream), c = 0; (c = getc_unlocked(stream)) != EOF;
         before = c, ++*offset)
        if (before == '\n' || (before == '\r' && c != '\n'))
            break;
    return !ferror(stream);
}

static bool find_boundary(FILE *stream, struct range body, uint64_t index, uint64_t nshards,
                          uint64_t *offset)
{
    *offset = body.low + (uint64_t)((uint128)(body.high - body.low) * index / nshards);
    return *offset == body.low || find_line_start(stream, offset);
}

bool shard_suits(const struct reader *reader, struct layout layout, grundy_error *error)
{
    if (!reader->regular)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is not a regular file, so it has no shards; name the file itself, or "
                    "leave out --shard",
                    reader->source.name);
    return layout.end == END_BY_LINE ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "--shard needs a query per line, in the layout lines or t-lines; leave it out");
}

bool shard_enter(struct shard *shard, struct cursor *cursor, struct opening *opening,
                 const struct settings *settings, grundy_error *error)
{
    const struct reader *reader = &cursor->reader;
    *shard = (struct shard){reader->source.stream, reader->origin, reader->origin, reader->end};
    if (!shard_suits(reader, opening->layout, error) ||
        !opening_clear_doubt(opening, cursor, error))
        return false;
    struct range body = {shard->origin + opening->body_offset, reader->end};
    opening_free(opening);
    /* Only a shard that is the whole file can count the queries. */
    *opening = (struct opening){.layout = opening->layout,
                                .total = settings->nshards == 1 ? opening->total : NO_LIMIT};
    if (reader->end == UINT64_MAX)
        return cursor->lexer.offset == 0 ||
               fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s has no known size, so it has no shards; leave out --shard",
                    reader->source.name);
    uint64_t end = 0;
    if (!find_boundary(shard->stream, body, settings->shard - 1, settings->nshards,
                       &shard->start) ||
        !find_boundary(shard->stream, body, settings->shard, settings->nshards, &end))
        return fail_system(error, errno, "read", reader->source.name);
    return cursor_confine(cursor, shard->start, end, error);
}

/* Only an error is worth reading all that lies before the shard. */
bool shard_place_error(const struct shard *shard, grundy_error *error)
{
    if (error->line == 0 || fseeko(shard->stream, (off_t)shard->origin, SEEK_SET) != 0)
        return false;
    int before = 0;
    for (uint64_t offset = shard->origin; offset < shard->start; offset++) {
        int c = getc_unlocked(shard->stream);
        error->line += c == '\r' || (c == '\n' && before != '\r');
        before = c;
    }
    return false;
}
