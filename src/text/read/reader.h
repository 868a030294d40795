/* Hands out the input in chunks, from windows of a mapping or through `fread`. */
#ifndef TEXT_READ_READER_H
#define TEXT_READ_READER_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/settings.h"

/* A stream, or bytes in memory if `stream` is NULL. */
struct source {
    const char *name;
    FILE *stream;
    const char *bytes;
    size_t nbytes;
};

/* `path` is NULL for standard input. Every input is opened here, so that none can be an output.
 * The source must be closed even if this fails. */
bool source_open(struct source *source, const char *path, const struct settings *settings,
                 grundy_error *error);
void source_close(struct source *source);

struct window {
    void *start;
    size_t nbytes;
};

/* All zeros is an empty chunk. Chunks must be released in the order of reading. */
struct chunk {
    const char *bytes;
    size_t nbytes;
    bool is_mapped;
    struct window window; /* to unmap, if this is its last chunk */
    struct buffer copy;   /* kept from one use to the next */
};

struct reader {
    struct source source;
    enum reader_kind kind; /* READER_AUTO for bytes in memory */
    size_t chunk_nbytes;
    uint64_t origin, offset, end; /* in the file; `end` is UINT64_MAX for a stream */
    uint64_t size;                /* that a regular file claimed to have; else 0 */
    size_t last_nbytes;           /* of the last chunk that was copied */
    bool regular;
    struct window window;
    const char *unread; /* in the window or the memory */
    size_t unread_nbytes;
};

bool reader_open(struct reader *reader, struct source source, const struct settings *settings,
                 grundy_error *error);
void reader_close(struct reader *reader);

/* Goes on with another stretch of a regular file. All chunks must have been released. */
bool reader_confine(struct reader *reader, uint64_t start, uint64_t end, grundy_error *error);

/* Fails if the file has shrunk, which leaves zeros in the rest of a mapping's last page. */
bool reader_check_size(const struct reader *reader, grundy_error *error);

/* False if the next chunk would have to wait for a pipe's writer, or for someone to type. */
bool reader_is_ready(const struct reader *reader);

/* At the end of the input the chunk is empty. */
bool reader_next(struct reader *reader, struct chunk *chunk, grundy_error *error);

static inline bool reader_is_drained(const struct reader *reader)
{
    return reader->offset == reader->end ||
           (reader->kind == READER_FREAD && feof(reader->source.stream));
}

/* Has the system map its pages now, since a prefetch from an unmapped page is dropped. */
void chunk_prepare(const struct chunk *chunk);

void chunk_release(struct chunk *chunk);
void chunk_free(struct chunk *chunk);

#endif
