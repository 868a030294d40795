#include "output/sink.h"

enum { FLUSH_NBYTES = 64 << 10 };

static bool write_now(const struct sink *sink, const char *bytes, size_t nbytes,
                      grundy_error *error)
{
    int errnum = nbytes && sink->write ? sink->write(sink->context, bytes, nbytes) : 0;
    return errnum == 0 || fail_system(error, errnum, "write", "the answers");
}

bool sink_write(struct sink *sink, const char *bytes, size_t nbytes, grundy_error *error)
{
    size_t pending_nbytes = sink->pending.text.nbytes;
    sink->pending.text.nbytes = 0;
    return write_now(sink, sink->pending.text.bytes, pending_nbytes, error) &&
           write_now(sink, bytes, nbytes, error);
}

static bool flush_whole_lines(struct sink *sink, grundy_error *error)
{
    const struct buffer *text = &sink->pending.text;
    return text->nbytes < FLUSH_NBYTES || text->bytes[text->nbytes - 1] != '\n' ||
           sink_flush(sink, error);
}

bool sink_take_position(struct sink *sink, const struct style *style, const struct game *game,
                        const struct position *position, uint64_t line, grundy_error *error)
{
    if (sink->comparer) {
        sink->pending.nqueries++;
        sink->pending.nwins += position->value != 0;
        return sink->comparer->compare(sink->context, style, game, position, line, error);
    }
    if (!answer_position(&sink->pending, style, game, position))
        return fail_memory(error);
    return flush_whole_lines(sink, error);
}

bool sink_end_line(struct sink *sink, grundy_error *error)
{
    if (sink->comparer) {
        sink->comparer->end_line(sink->context);
        return true;
    }
    return buffer_append(&sink->pending.text, "\n", 1) ? flush_whole_lines(sink, error)
                                                       : fail_memory(error);
}
