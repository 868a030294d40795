/* Where answers go: to a writer, or to a comparer that compares them with someone else's. */
#ifndef OUTPUT_SINK_H
#define OUTPUT_SINK_H

#include "output/answer.h"
#include "text/head/cells.h"

/* Someone whose answer may name another winning move than ours. */
struct claimant {
    /* Their answers from here on, as far as a text of `nbytes` could reach. Valid until `take`. */
    struct text (*given)(void *context, size_t nbytes);
    /* Is shown one right text after another, until it returns false. */
    bool (*take)(void *context, const char *text, size_t nbytes);
    void *context;
};

/* A line or an answer that a problem file spells out. It may be part of a line, or several. */
struct wording {
    const char *text;
    size_t nbytes;
    const struct verdict *verdict; /* NULL unless it answers a query */
    uint64_t line;                 /* on which that began */
    const char *starts[NOUTCOMES]; /* of each outcome's text, up to its first value; or NULL */
    /* Shows the other right texts that the claimant may have. NULL if there are none. */
    bool (*each_variant)(void *source, struct claimant claimant);
    void *source;
};

struct comparer {
    /* Takes a batch of answers only if the other side has the very same. */
    bool (*agrees)(void *context, const char *text, size_t nbytes, uint64_t nqueries);
    /* Judges one query, which starts on `line`. The game is held. */
    bool (*compare)(void *context, const struct style *style, const struct game *game,
                    const struct position *position, uint64_t line, grundy_error *error);
    void (*end_line)(void *context);
    bool (*compare_wording)(void *context, const struct wording *wording, grundy_error *error);
};

struct sink {
    grundy_write_fn *write;
    const struct comparer *comparer; /* used instead of `write`, if there is one */
    void *context;
    struct answers pending; /* the text is not written yet; the counts are of the whole run */
    int errnum;             /* of the first failure in sink_put */
    bool is_draft;          /* it only gathers text, to be offered to another sink */
};

/* Small writes are gathered, and a line is held back until it is whole or has passed 1 MiB. */
bool sink_write(struct sink *sink, const char *bytes, size_t nbytes, grundy_error *error);
PRINTF_LIKE(3) bool sink_printf(struct sink *sink, grundy_error *error, const char *format, ...);

/* The same, for reports of many small pieces. sink_close reports any failure. */
PRINTF_LIKE(2) void sink_put(struct sink *sink, const char *format, ...);

bool sink_flush(struct sink *sink, grundy_error *error);
bool sink_flush_lines(struct sink *sink, grundy_error *error);
void sink_drop_open_line(struct sink *sink);

/* Writes what is pending, also after an error. Passes on `succeeded`, unless that write fails. */
bool sink_close(struct sink *sink, bool succeeded, grundy_error *error);

bool sink_take_position(struct sink *sink, const struct style *style, const struct game *game,
                        const struct position *position, uint64_t line, grundy_error *error);

bool sink_take_wording(struct sink *sink, const struct wording *wording, grundy_error *error);

/* Appends to the buffer that is its context. */
grundy_write_fn write_to_buffer;

static inline void sink_begin_draft(struct sink *sink)
{
    *sink =
        (struct sink){.pending.text = {sink->pending.text.bytes, 0, sink->pending.text.capacity},
                      .is_draft = true};
}

/* Takes many answers at once, unless a comparer must see them one by one. */
bool sink_offer(struct sink *sink, const struct answers *answers, bool *is_taken,
                grundy_error *error);

/* Ends a line of answers that have no line ends of their own. */
bool sink_end_line(struct sink *sink, grundy_error *error);

#endif
