#include "gen/queries.h"

#include <stdlib.h>

#include "base/ring.h"

enum { BATCH_NBYTES = 512 << 10, MAX_BATCH_NBYTES = 4 << 20 };

struct batch {
    uint64_t first, count;
    uint64_t nbytes;
    struct buffer text;
    bool failed;
    grundy_error error;
};

struct job {
    const struct query_writer *writer;
    struct batch *batches;
    uint64_t batch_nqueries, nclaimed, nqueries;
    uint64_t nfitting, nbytes, max_nbytes; /* when measuring */
    bool with_total, failed;
    grundy_error *error;
};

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

static inline char *put_count(char *out, const struct query_writer *writer, uint64_t count)
{
    if (writer->count_style == NO_COUNT)
        return out;
    out = decimal_put(out, count);
    *out++ = ' ';
    return writer->count_style == COUNT_ON_OWN_LINE && count ? end_line(out, writer) : out;
}

static bool fail_to_steer(grundy_error *error)
{
    return fail(error, GRUNDY_BAD_ARGUMENT,
                "these ranges seem to hold no position with the outcome that --losing asks for; "
                "widen --values, --digits or --heaps");
}

static uint64_t max_query_nbytes(const struct query_writer *writer)
{
    const struct sketcher *sketcher = &writer->sketcher;
    uint64_t nbytes =
        saturating_multiply(sketcher->counts.high, draw_max_ndigits(&sketcher->draw) + 1);
    return saturating_add(nbytes, decimal_length(sketcher->counts.high) + 4);
}

/* What a query takes beside its numbers and the one byte after each. */
static inline uint64_t measure_frame(const struct query_writer *writer, uint64_t count)
{
    if (writer->count_style == NO_COUNT)
        return writer->crlf;
    bool two_lines = writer->count_style == COUNT_ON_OWN_LINE && count;
    return decimal_length(count) + 1 + (writer->crlf ? 1U + two_lines : 0);
}

static inline uint64_t measure(const struct query_writer *writer, struct sketch sketch)
{
    uint64_t nbytes = sketch.count + measure_frame(writer, sketch.count);
    while (sketch.count > 0)
        nbytes += drawn_length(sketch_next(&writer->sketcher, &sketch));
    return nbytes;
}

static inline char *put_query(char *restrict out, const struct query_writer *restrict writer,
                              struct sketch sketch)
{
    const struct draw *draw = &writer->sketcher.draw;
    out = put_count(out, writer, sketch.count);
    while (sketch.count > 0) {
        struct drawn number = sketch_next(&writer->sketcher, &sketch);
        out = put_drawn(out, draw, number);
        for (uint64_t done = DRAW_PART_NDIGITS; done < number.ndigits; done += DRAW_PART_NDIGITS)
            out = put_part(out, draw, number, done);
        *out++ = ' ';
    }
    return end_line(out, writer);
}

static bool claim(void *context, size_t slot)
{
    struct job *job = context;
    struct batch *batch = &job->batches[slot];
    batch->first = job->nclaimed;
    batch->count = smaller(job->batch_nqueries, job->nqueries - job->nclaimed);
    job->nclaimed += batch->count;
    return batch->count > 0;
}

/* The commonest files, small numbers left to chance, get loops with nothing else in them. */
static bool is_plain(const struct query_writer *writer, const struct batch *batch)
{
    return draw_is_small(&writer->sketcher.draw) && !writer->sketcher.steer && batch->first > 0;
}

static uint64_t measure_plain(const struct query_writer *writer, const struct batch *batch)
{
    const struct sketcher *sketcher = &writer->sketcher;
    uint64_t nbytes = 0;
    for (uint64_t i = batch->first; i < batch->first + batch->count; i++) {
        struct sketch sketch = sketch_freely(sketcher, random_branch(sketcher->random, i));
        nbytes += measure_frame(writer, sketch.count);
        for (; sketch.count > 0; sketch.count--)
            nbytes +=
                sketcher->draw.spellings[random_in(&sketch.random, sketcher->draw.range)] >> 56;
    }
    return nbytes;
}

static char *put_plain(char *restrict out, const struct query_writer *restrict writer,
                       const struct batch *batch)
{
    const struct sketcher *sketcher = &writer->sketcher;
    const struct range range = sketcher->draw.range;
    for (uint64_t i = batch->first, end = i + batch->count; i < end; i++) {
        struct sketch sketch = sketch_freely(sketcher, random_branch(sketcher->random, i));
        out = put_count(out, writer, sketch.count);
        for (; sketch.count > 0; sketch.count--) {
            uint64_t spelling = sketcher->draw.spellings[random_in(&sketch.random, range)];
            memcpy(out, &spelling, sizeof spelling);
            out += spelling >> 56;
        }
        out = end_line(out, writer);
    }
    return out;
}

static void measure_batch(void *context, size_t slot)
{
    const struct job *job = context;
    struct batch *batch = &job->batches[slot];
    if (is_plain(job->writer, batch)) {
        batch->nbytes = measure_plain(job->writer, batch);
        return;
    }
    uint64_t nbytes = 0;
    struct sketch sketch;
    for (uint64_t i = batch->first, end = i + batch->count; i < end; i++) {
        if (!sketch_query(&job->writer->sketcher, i, &sketch)) {
            batch->failed = !fail_to_steer(&batch->error);
            return;
        }
        nbytes += measure(job->writer, sketch);
    }
    batch->nbytes = nbytes;
}

static bool fits(const struct job *job, uint64_t nqueries, uint64_t nbytes)
{
    if (job->with_total)
        nbytes += decimal_length(nqueries) + line_end_nbytes(job->writer);
    return nbytes <= job->max_nbytes - job->nbytes;
}

static bool batch_succeeded(struct job *job, const struct batch *batch)
{
    job->failed = batch->failed;
    if (batch->failed)
        *job->error = batch->error;
    return !batch->failed;
}

/* Stops at the first batch that does not fit whole. */
static bool add_batch(void *context, size_t slot)
{
    struct job *job = context;
    const struct batch *batch = &job->batches[slot];
    if (!batch_succeeded(job, batch) || !fits(job, batch->first + batch->count, batch->nbytes))
        return false;
    job->nbytes += batch->nbytes;
    job->nfitting += batch->count;
    return true;
}

static void spell_batch(void *context, size_t slot)
{
    const struct job *job = context;
    struct batch *batch = &job->batches[slot];
    char *start =
        buffer_reserve(&batch->text, batch->count * max_query_nbytes(job->writer) + DRAW_SLACK);
    if (!start) {
        batch->failed = !fail_memory(&batch->error);
        return;
    }
    if (is_plain(job->writer, batch)) {
        batch->nbytes = (uint64_t)(put_plain(start, job->writer, batch) - start);
        return;
    }
    char *out = start;
    struct sketch sketch;
    for (uint64_t i = batch->first, end = i + batch->count; i < end; i++) {
        if (!sketch_query(&job->writer->sketcher, i, &sketch)) {
            batch->failed = !fail_to_steer(&batch->error);
            return;
        }
        out = put_query(out, job->writer, sketch);
    }
    batch->nbytes = (uint64_t)(out - start);
}

static bool write_batch(void *context, size_t slot)
{
    struct job *job = context;
    struct batch *batch = &job->batches[slot];
    batch->failed = batch->failed ||
                    !sink_write(job->writer->sink, batch->text.bytes, batch->nbytes, &batch->error);
    observer_progress(&job->writer->sketcher.game->settings.observer, "writing",
                      batch->first + batch->count, job->nqueries);
    return batch_succeeded(job, batch);
}

static bool run(struct job *job, struct ring_job steps)
{
    job->batch_nqueries = BATCH_NBYTES / max_query_nbytes(job->writer) + 1;
    unsigned threads =
        job->nqueries > job->batch_nqueries ? machine_threads(job->writer->threads) : 1;
    job->batches = calloc(ring_slots(threads), sizeof *job->batches);
    if (!job->batches)
        return fail_memory(job->error);
    ring_run(&steps, threads);
    for (size_t i = 0; i < ring_slots(threads); i++)
        buffer_free(&job->batches[i].text);
    free(job->batches);
    return !job->failed;
}

bool queries_fitting(const struct query_writer *writer, uint64_t nbytes, bool with_total,
                     uint64_t *nqueries, grundy_error *error)
{
    struct job job = {.writer = writer,
                      .nqueries = nbytes,
                      .max_nbytes = nbytes,
                      .with_total = with_total,
                      .error = error};
    if (!run(&job, (struct ring_job){claim, measure_batch, add_batch, &job}))
        return false;
    struct sketch sketch;
    for (*nqueries = job.nfitting; sketch_query(&writer->sketcher, *nqueries, &sketch);
         ++*nqueries) {
        uint64_t query_nbytes = measure(writer, sketch);
        if (!fits(&job, *nqueries + 1, query_nbytes))
            break;
        job.nbytes += query_nbytes;
    }
    return true;
}

uint64_t queries_heaps_fitting(const struct query_writer *writer, uint64_t nbytes)
{
    struct random random = random_branch(writer->sketcher.random, 0);
    uint64_t used = writer->crlf;
    uint64_t count = 0;
    while ((used += drawn_length(draw_number(&writer->sketcher.draw, &random)) + 1) <= nbytes)
        count++;
    return count;
}

/* Room for one number, or part of one, in the sink's own buffer. */
static char *make_room(struct sink *sink, grundy_error *error)
{
    if (sink->pending.text.nbytes >= BATCH_NBYTES && !sink_flush(sink, error))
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
    const struct draw *draw = &writer->sketcher.draw;
    for (uint64_t done = 0;; done += DRAW_PART_NDIGITS) {
        char *out = make_room(writer->sink, error);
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
static bool stream_query(const struct query_writer *writer, uint64_t index, grundy_error *error)
{
    struct sketch sketch;
    if (!sketch_query(&writer->sketcher, index, &sketch))
        return fail_to_steer(error);
    bool own_line = writer->count_style == COUNT_ON_OWN_LINE || sketch.count == 0;
    if (writer->count_style != NO_COUNT &&
        !stream_number(writer, (struct drawn){sketch.count, 0}, own_line, error))
        return false;
    while (sketch.count > 0) {
        struct drawn number = sketch_next(&writer->sketcher, &sketch);
        if (!stream_number(writer, number, sketch.count == 0, error))
            return false;
    }
    return true;
}

bool queries_write(const struct query_writer *writer, uint64_t nqueries, grundy_error *error)
{
    struct job job = {.writer = writer, .nqueries = nqueries, .error = error};
    if (max_query_nbytes(writer) <= MAX_BATCH_NBYTES)
        return run(&job, (struct ring_job){claim, spell_batch, write_batch, &job});
    for (uint64_t i = 0; i < nqueries; i++) {
        observer_progress(&writer->sketcher.game->settings.observer, "writing", i, nqueries);
        if (!stream_query(writer, i, error))
            return false;
    }
    return true;
}

bool queries_write_line(const struct query_writer *writer, const uint64_t *numbers, size_t count,
                        grundy_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!stream_number(writer, (struct drawn){numbers[i], 0}, i + 1 == count, error))
            return false;
    return true;
}
