#include "output/sink.h"

#include <errno.h>

enum { FLUSH_NBYTES = 64 << 10, LEAST_UNCOPIED_NBYTES = 16 << 10, MAX_HELD_LINE_NBYTES = 1 << 20 };

static bool write_now(const struct sink *sink, const char *bytes, size_t nbytes,
                      grundy_error *error)
{
    int errnum = nbytes && sink->write ? sink->write(sink->context, bytes, nbytes) : 0;
    return errnum == 0 || fail_system(error, errnum, "write", "the answers");
}

static bool write_pending(struct sink *sink, size_t nbytes, grundy_error *error)
{
    struct buffer *text = &sink->pending.text;
    if (nbytes == 0)
        return true;
    bool written = write_now(sink, text->bytes, nbytes, error);
    text->nbytes -= nbytes;
    memmove(text->bytes, text->bytes + nbytes, text->nbytes);
    return written;
}

bool sink_flush(struct sink *sink, grundy_error *error)
{
    return write_pending(sink, sink->pending.text.nbytes, error);
}

static size_t whole_lines_nbytes(const struct buffer *text)
{
    size_t nbytes = text->nbytes;
    while (nbytes > 0 && text->bytes[nbytes - 1] != '\n')
        nbytes--;
    return nbytes;
}

bool sink_flush_lines(struct sink *sink, grundy_error *error)
{
    return write_pending(sink, whole_lines_nbytes(&sink->pending.text), error);
}

void sink_drop_open_line(struct sink *sink)
{
    sink->pending.text.nbytes = whole_lines_nbytes(&sink->pending.text);
}

static bool flush_if_full(struct sink *sink, grundy_error *error)
{
    const struct buffer *text = &sink->pending.text;
    if (text->nbytes < FLUSH_NBYTES || sink->is_draft)
        return true;
    if (text->bytes[text->nbytes - 1] == '\n')
        return sink_flush(sink, error);
    return text->nbytes < MAX_HELD_LINE_NBYTES + FLUSH_NBYTES || sink_flush(sink, error);
}

bool sink_write(struct sink *sink, const char *bytes, size_t nbytes, grundy_error *error)
{
    if (nbytes >= LEAST_UNCOPIED_NBYTES && !sink->is_draft)
        return sink_flush(sink, error) && write_now(sink, bytes, nbytes, error);
    return buffer_append(&sink->pending.text, bytes, nbytes) ? flush_if_full(sink, error)
                                                             : fail_memory(error);
}

bool sink_printf(struct sink *sink, grundy_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool appended = buffer_vprintf(&sink->pending.text, format, arguments);
    va_end(arguments);
    return appended ? flush_if_full(sink, error) : fail_memory(error);
}

void sink_put(struct sink *sink, const char *format, ...)
{
    struct buffer *text = &sink->pending.text;
    va_list arguments;
    va_start(arguments, format);
    if (!sink->errnum && !buffer_vprintf(text, format, arguments))
        sink->errnum = ENOMEM;
    va_end(arguments);
    if (sink->errnum || text->nbytes < FLUSH_NBYTES || sink->is_draft)
        return;
    sink->errnum = sink->write ? sink->write(sink->context, text->bytes, text->nbytes) : 0;
    text->nbytes = 0;
}

bool sink_close(struct sink *sink, bool succeeded, grundy_error *error)
{
    grundy_error later; /* only the first error is reported */
    if (succeeded && sink->errnum)
        succeeded = fail_system(error, sink->errnum, "write", "the answers");
    succeeded = sink_flush(sink, succeeded ? error : &later) && succeeded;
    buffer_free(&sink->pending.text);
    return succeeded;
}

bool sink_take_position(struct sink *sink, const struct style *style, const struct game *game,
                        const struct position *position, uint64_t line, grundy_error *error)
{
    if (sink->comparer) {
        answers_tally(&sink->pending, position->verdict);
        return sink->comparer->compare(sink->context, style, game, position, line, error);
    }
    struct buffer *text = &sink->pending.text;
    if (style->print != PRINT_OUTCOME || text->capacity - text->nbytes <= sizeof *style->words)
        return answer_position(&sink->pending, style, game, position, error) &&
               flush_if_full(sink, error);
    text->nbytes =
        (size_t)(put_word(text->bytes + text->nbytes, style, outcome_of(position->verdict)) -
                 text->bytes);
    answers_tally(&sink->pending, position->verdict);
    return flush_if_full(sink, error);
}

bool sink_take_wording(struct sink *sink, const struct wording *wording, grundy_error *error)
{
    if (wording->verdict)
        answers_tally(&sink->pending, *wording->verdict);
    return sink->comparer ? sink->comparer->compare_wording(sink->context, wording, error)
                          : sink_write(sink, wording->text, wording->nbytes, error);
}

int write_to_buffer(void *buffer, const char *bytes, size_t nbytes)
{
    return buffer_append(buffer, bytes, nbytes) ? 0 : ENOMEM;
}

bool sink_offer(struct sink *sink, const struct answers *answers, bool *is_taken,
                grundy_error *error)
{
    const struct buffer *text = &answers->text;
    *is_taken = !sink->comparer ||
                sink->comparer->agrees(sink->context, text->bytes, text->nbytes, answers->nqueries);
    if (!*is_taken)
        return true;
    answers_add_tallies(&sink->pending, answers);
    return sink->comparer || sink_write(sink, text->bytes, text->nbytes, error);
}

bool sink_end_line(struct sink *sink, grundy_error *error)
{
    if (!sink->comparer)
        return sink_write(sink, "\n", 1, error);
    sink->comparer->end_line(sink->context);
    return true;
}
