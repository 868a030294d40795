#include "gen/queries.h"

#include "base/ring.h"

enum { BLOCK_NBYTES = 512 << 10, MAX_BLOCK_NBYTES = 4 << 20, NUMBERS_PER_POLL = 1 << 16 };

struct block {
    uint64_t nbytes;
    struct buffer text;
    bool failed;
    struct workshop workshop; /* with the error */
};

struct job {
    const struct query_writer *writer;
    uint64_t nqueries;
    uint64_t nfitting, nbytes, max_nbytes; /* when measuring */
    bool with_total, failed;
    grundy_error *error;
};

static bool goes_on(const struct query_writer *writer, grundy_error *error)
{
    return !is_cancelled(&writer->source.game->settings.observer) || fail_cancelled(error);
}

static size_t line_end_nbytes(const struct query_writer *writer)
{
    return writer->crlf ? 2 : 1;
}

/* Replaces the blank before `out`. */
static inline char *end_line(char *out, const struct query_writer *writer)
{
    out[-1] = '\r';
    out[writer->crlf - 1] = '\n';
    return out + writer->crlf;
}

static inline uint64_t count_components(const struct query_writer *writer, uint64_t nnumbers)
{
    unsigned width = writer->source.game->width;
    return width == 1 ? nnumbers : nnumbers / width;
}

static inline char *put_count(char *out, const struct query_writer *writer, uint64_t count)
{
    if (writer->count_style == NO_COUNT)
        return out;
    out = decimal_put(out, count_components(writer, count));
    *out++ = ' ';
    return writer->count_style == COUNT_ON_OWN_LINE && count ? end_line(out, writer) : out;
}

static uint64_t max_query_nbytes(const struct query_writer *writer)
{
    const struct query_source *source = &writer->source;
    uint64_t nbytes = saturating_multiply(source->counts.high * source->game->width,
                                          draw_max_ndigits(&source->draw) + 1);
    return saturating_add(nbytes, decimal_length(source->counts.high) + 4);
}

/* What a query takes beside its numbers and the one byte after each. */
static inline uint64_t measure_frame(const struct query_writer *writer, uint64_t count)
{
    if (writer->count_style == NO_COUNT)
        return writer->crlf;
    bool two_lines = writer->count_style == COUNT_ON_OWN_LINE && count;
    return decimal_length(count_components(writer, count)) + 1 +
           (writer->crlf ? 1U + two_lines : 0);
}

/* Adds the length of a query to *nbytes. */
static inline bool measure(const struct query_writer *writer, uint64_t index, uint64_t *nbytes,
                           struct workshop *workshop)
{
    struct random_query query;
    if (!choose_query(&writer->source, index, &query, workshop))
        return false;
    uint64_t sum = query.count + measure_frame(writer, query.count);
    while (query.count > 0) {
        if (query.count % NUMBERS_PER_POLL == 0 && !goes_on(writer, &workshop->error))
            return false;
        sum += drawn_length(query_next_number(&writer->source, &query));
    }
    *nbytes += sum;
    return true;
}

static inline char *put_query(char *restrict out, const struct query_writer *restrict writer,
                              struct random_query query)
{
    const struct draw *draw = &writer->source.draw;
    out = put_count(out, writer, query.count);
    while (query.count > 0) {
        struct drawn number = query_next_number(&writer->source, &query);
        out = put_drawn(out, draw, number);
        for (uint64_t done = DRAW_PART_NDIGITS; done < number.ndigits; done += DRAW_PART_NDIGITS)
            out = put_part(out, draw, number, done);
        *out++ = ' ';
    }
    return end_line(out, writer);
}

/* The commonest files, small numbers left to chance, get loops with nothing else in them. Those are
 * not inlined, so that they have the registers to themselves. */
static bool is_plain(const struct query_writer *writer, struct ring_block queries)
{
    return draw_is_small(&writer->source.draw) && !writer->source.steer && !writer->source.builds &&
           queries.first > 0 && max_query_nbytes(writer) <= MAX_BLOCK_NBYTES;
}

static __attribute__((noinline)) uint64_t measure_plain(const struct query_writer *writer,
                                                        struct ring_block queries)
{
    const struct query_source *source = &writer->source;
    uint64_t nbytes = 0;
    for (uint64_t i = queries.first; i < queries.first + queries.count; i++) {
        struct random_query query = free_query(source, random_branch(source->random, i));
        nbytes += measure_frame(writer, query.count);
        for (; query.count > 0; query.count--)
            nbytes += source->draw.spellings[random_in(&query.random, source->draw.range)] >> 56;
    }
    return nbytes;
}

static __attribute__((noinline)) char *
put_plain(char *restrict out, const struct query_writer *restrict writer, struct ring_block queries)
{
    const struct query_source *source = &writer->source;
    const struct range range = source->draw.range;
    for (uint64_t i = queries.first, end = i + queries.count; i < end; i++) {
        struct random_query query = free_query(source, random_branch(source->random, i));
        out = put_count(out, writer, query.count);
        for (; query.count > 0; query.count--) {
            uint64_t spelling = source->draw.spellings[random_in(&query.random, range)];
            memcpy(out, &spelling, sizeof spelling);
            out += spelling >> 56;
        }
        out = end_line(out, writer);
    }
    return out;
}

static void measure_block(void *context, struct ring_block queries)
{
    const struct job *job = context;
    struct block *block = queries.room;
    if (is_plain(job->writer, queries)) {
        block->nbytes = measure_plain(job->writer, queries);
        return;
    }
    uint64_t nbytes = 0;
    for (uint64_t i = queries.first, end = i + queries.count; !block->failed && i < end; i++)
        block->failed = !measure(job->writer, i, &nbytes, &block->workshop);
    block->nbytes = nbytes;
}

static bool fits(const struct job *job, uint64_t nqueries, uint64_t nbytes)
{
    if (job->with_total)
        nbytes += decimal_length(nqueries) + line_end_nbytes(job->writer);
    return nbytes <= job->max_nbytes - job->nbytes;
}

static bool block_succeeded(struct job *job, const struct block *block)
{
    job->failed = block->failed;
    if (block->failed)
        *job->error = block->workshop.error;
    return !block->failed;
}

/* Stops at the first block that does not fit whole. */
static bool add_block(void *context, struct ring_block queries)
{
    struct job *job = context;
    struct block *block = queries.room;
    block->failed = block->failed || !goes_on(job->writer, &block->workshop.error);
    if (!block_succeeded(job, block) || !fits(job, queries.first + queries.count, block->nbytes))
        return false;
    job->nbytes += block->nbytes;
    job->nfitting += queries.count;
    return true;
}

static void spell_block(void *context, struct ring_block queries)
{
    const struct job *job = context;
    struct block *block = queries.room;
    char *start =
        buffer_reserve(&block->text, queries.count * max_query_nbytes(job->writer) + DRAW_SLACK);
    if (!start) {
        block->failed = !fail_memory(&block->workshop.error);
        return;
    }
    if (is_plain(job->writer, queries)) {
        block->nbytes = (uint64_t)(put_plain(start, job->writer, queries) - start);
        return;
    }
    char *out = start;
    struct random_query query;
    for (uint64_t i = queries.first, end = i + queries.count; i < end; i++) {
        if (!choose_query(&job->writer->source, i, &query, &block->workshop)) {
            block->failed = true;
            return;
        }
        out = put_query(out, job->writer, query);
    }
    block->nbytes = (uint64_t)(out - start);
}

static bool write_block(void *context, struct ring_block queries)
{
    struct job *job = context;
    struct block *block = queries.room;
    block->failed = block->failed || !sink_write(job->writer->sink, block->text.bytes,
                                                 block->nbytes, &block->workshop.error);
    if (!block->failed &&
        !observer_progress(&job->writer->source.game->settings.observer, "writing",
                           queries.first + queries.count, job->nqueries))
        block->failed = !fail_cancelled(&block->workshop.error);
    return block_succeeded(job, block);
}

static void free_block(void *room)
{
    struct block *block = room;
    buffer_free(&block->text);
    buffer_free(&block->workshop.numbers);
}

static bool run(struct job *job, void (*work)(void *job, struct ring_block queries),
                bool (*retire)(void *job, struct ring_block queries))
{
    uint64_t step = BLOCK_NBYTES / max_query_nbytes(job->writer) + 1;
    struct ring_loop blocks = {0,   job->nqueries,        step,      work, retire,
                               job, sizeof(struct block), free_block};
    unsigned threads = job->nqueries > step ? machine_threads(job->writer->threads) : 1;
    return ring_for(blocks, threads) ? !job->failed : fail_memory(job->error);
}

bool queries_fitting(const struct query_writer *writer, uint64_t nbytes, bool with_total,
                     uint64_t *nqueries, grundy_error *error)
{
    struct job job = {.writer = writer,
                      .nqueries = nbytes,
                      .max_nbytes = nbytes,
                      .with_total = with_total,
                      .error = error};
    if (!run(&job, measure_block, add_block))
        return false;
    struct workshop workshop = {0};
    uint64_t more = 0;
    for (*nqueries = job.nfitting;
         measure(writer, *nqueries, &more, &workshop) && fits(&job, *nqueries + 1, more);)
        ++*nqueries;
    buffer_free(&workshop.numbers);
    return goes_on(writer, error);
}

bool queries_rehearse(const struct query_writer *writer, uint64_t nqueries, grundy_error *error)
{
    struct job job = {
        .writer = writer, .nqueries = nqueries, .max_nbytes = UINT64_MAX, .error = error};
    return !writer->source.steer || run(&job, measure_block, add_block);
}

bool queries_heaps_fitting(const struct query_writer *writer, uint64_t nbytes, uint64_t *nheaps,
                           grundy_error *error)
{
    struct random random = random_branch(writer->source.random, 0);
    uint64_t used = writer->crlf;
    uint64_t count = 0;
    while ((used += drawn_length(draw_number(&writer->source.draw, &random)) + 1) <= nbytes)
        if (++count % NUMBERS_PER_POLL == 0 && !goes_on(writer, error))
            return false;
    *nheaps = count;
    return true;
}

/* Room for one number, or part of one, in the sink's own buffer. */
static char *make_room(const struct query_writer *writer, grundy_error *error)
{
    struct sink *sink = writer->sink;
    if (sink->pending.text.nbytes >= BLOCK_NBYTES &&
        !(goes_on(writer, error) && sink_flush(sink, error)))
        return NULL;
    char *out = buffer_reserve(&sink->pending.text, DRAW_PART_NDIGITS + DRAW_SLACK);
    if (!out)
        fail_memory(error);
    return out;
}

static void keep(struct sink *sink, const char *end)
{
    sink->pending.text.nbytes = (size_t)(end - sink->pending.text.bytes);
}

static bool stream_number(const struct query_writer *writer, struct drawn number, bool ends_line,
                          grundy_error *error)
{
    const struct draw *draw = &writer->source.draw;
    for (uint64_t done = 0;; done += DRAW_PART_NDIGITS) {
        char *out = make_room(writer, error);
        if (!out)
            return false;
        out = done ? put_part(out, draw, number, done) : put_drawn(out, draw, number);
        if (done + DRAW_PART_NDIGITS >= number.ndigits) {
            *out++ = ' ';
            keep(writer->sink, ends_line ? end_line(out, writer) : out);
            return true;
        }
        keep(writer->sink, out);
    }
}

/* The same text as put_query's, for a query that may be too large to hold. */
static bool stream_query(const struct query_writer *writer, uint64_t index,
                         struct workshop *workshop, grundy_error *error)
{
    struct random_query query;
    if (!choose_query(&writer->source, index, &query, workshop)) {
        *error = workshop->error;
        return false;
    }
    bool own_line = writer->count_style == COUNT_ON_OWN_LINE || query.count == 0;
    if (writer->count_style != NO_COUNT &&
        !stream_number(writer, (struct drawn){count_components(writer, query.count), 0}, own_line,
                       error))
        return false;
    while (query.count > 0) {
        struct drawn number = query_next_number(&writer->source, &query);
        if (!stream_number(writer, number, query.count == 0, error))
            return false;
    }
    return true;
}

bool queries_write(const struct query_writer *writer, uint64_t nqueries, grundy_error *error)
{
    struct job job = {.writer = writer, .nqueries = nqueries, .error = error};
    if (max_query_nbytes(writer) <= MAX_BLOCK_NBYTES)
        return run(&job, spell_block, write_block);
    struct workshop workshop = {0};
    bool written = true;
    for (uint64_t i = 0; written && i < nqueries; i++) {
        written =
            (observer_progress(&writer->source.game->settings.observer, "writing", i, nqueries) ||
             fail_cancelled(error)) &&
            stream_query(writer, i, &workshop, error);
    }
    buffer_free(&workshop.numbers);
    return written;
}

bool queries_write_line(const struct query_writer *writer, const uint64_t *numbers, size_t count,
                        grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!stream_number(writer, (struct drawn){numbers[i], 0}, i + 1 == count, error))
            return false;
    return true;
}
