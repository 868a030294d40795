#include "text/read/reader.h"

#include <assert.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/arithmetic.h"
#include "base/file.h"
#include "base/platform.h"

/*
 * Mapping a window at a time keeps memory and address space flat. Windows start at multiples of
 * their size, so that the system can map them with large pages.
 */
enum {
    WINDOW_NBYTES = 8 << 20,
    FIRST_CHUNK_NBYTES = 64 << 10,
    PAGE_NBYTES = 4096,
    FAULT_NBYTES = 64 << 10, /* the least that Linux maps of a cached file at a time */
    PIPE_NBYTES = 1 << 20
};

bool source_open(struct source *source, const char *path, const struct settings *settings,
                 grundy_error *error)
{
    *source = (struct source){.name = path ? path : "<stdin>", .stream = path ? NULL : stdin};
    if (!outputs_spare(&settings->outputs, path, error))
        return false;
    if (!path)
        return true;
    /* Opening a named pipe waits for its writer. */
    while (!(source->stream = fopen(path, "re")))
        if (errno != EINTR)
            return fail_system(error, errno, "read", path);
    file_unbuffer_if_live(source->stream);
    return true;
}

void source_close(struct source *source)
{
    if (source->stream && source->stream != stdin)
        (void)fclose(source->stream);
    source->stream = NULL;
}

static void unmap(struct window *window)
{
    if (window->start) {
        platform_drop_pages(window->start, window->nbytes);
        munmap(window->start, window->nbytes);
    }
    *window = (struct window){0};
}

static bool map_window(struct reader *reader, grundy_error *error)
{
    size_t skipped = reader->offset % WINDOW_NBYTES;
    uint64_t start = reader->offset - skipped;
    size_t nbytes = smaller(WINDOW_NBYTES, reader->end - start);
    char *bytes =
        mmap(NULL, nbytes, PROT_READ, MAP_SHARED, fileno(reader->source.stream), (off_t)start);
    if (bytes == MAP_FAILED)
        return fail_system(error, errno, "map", reader->source.name);
    reader->window = (struct window){bytes, nbytes};
    reader->unread = bytes + skipped;
    reader->unread_nbytes = nbytes - skipped;
    return true;
}

bool reader_open(struct reader *reader, struct source source, const struct settings *settings,
                 grundy_error *error)
{
    *reader = (struct reader){.source = source,
                              .chunk_nbytes = settings->chunk_nbytes ? settings->chunk_nbytes
                                                                     : FIRST_CHUNK_NBYTES,
                              .end = source.nbytes,
                              .unread = source.bytes,
                              .unread_nbytes = source.nbytes};
    if (!source.stream)
        return true;

    struct stat status;
    if (fstat(fileno(source.stream), &status) != 0)
        return fail_system(error, errno, "read", source.name);
    if (S_ISDIR(status.st_mode))
        return fail_system(error, EISDIR, "read", source.name);
    /* With a pipe of the usual size, both ends spend their time waking each other. */
    if (S_ISFIFO(status.st_mode))
        platform_widen_pipe(fileno(source.stream), PIPE_NBYTES);
    reader->regular = S_ISREG(status.st_mode);
    if (!reader->regular && settings->reader == READER_MMAP)
        return fail(error, GRUNDY_BAD_ARGUMENT,
                    "%.400s is not a regular file, so it cannot be mapped; use --reader auto",
                    source.name);

    /* Files that the system makes up as they are read claim to be empty. */
    off_t start = reader->regular ? ftello(source.stream) : 0;
    bool sized = reader->regular && start >= 0 && start < status.st_size;
    reader->kind = READER_FREAD;
    reader->origin = reader->offset = sized ? (uint64_t)start : 0;
    reader->size = sized ? (uint64_t)status.st_size : 0;
    reader->end = sized ? (uint64_t)status.st_size : UINT64_MAX;
    if (sized && settings->reader != READER_FREAD) {
        if (!map_window(reader, error))
            return settings->reader == READER_AUTO;
        reader->kind = READER_MMAP;
    }
    return true;
}

void reader_close(struct reader *reader)
{
    unmap(&reader->window);
    /* Whoever reads this file next must find it used up, as after `fread`. */
    if (reader->kind == READER_MMAP)
        (void)fseeko(reader->source.stream, (off_t)reader->offset, SEEK_SET);
}

bool reader_check_size(const struct reader *reader, grundy_error *error)
{
    struct stat status;
    return reader->size == 0 || fstat(fileno(reader->source.stream), &status) != 0 ||
           (uint64_t)status.st_size >= reader->size ||
           fail(error, GRUNDY_SYSTEM_ERROR,
                "%.400s was cut short while it was being read; run again once it is complete",
                reader->source.name);
}

bool reader_confine(struct reader *reader, uint64_t start, uint64_t end, grundy_error *error)
{
    assert(reader->regular);
    unmap(&reader->window);
    reader->unread_nbytes = 0;
    reader->offset = start;
    reader->end = end;
    return fseeko(reader->source.stream, (off_t)start, SEEK_SET) == 0 ||
           fail_system(error, errno, "read", reader->source.name);
}

static bool copy_chunk(struct reader *reader, struct chunk *chunk, size_t nbytes,
                       grundy_error *error)
{
    /* The system copies much faster to a place that is aligned like the file's own pages. */
    char *bytes = buffer_reserve(&chunk->copy, nbytes + PAGE_NBYTES);
    if (!bytes)
        return fail_memory(error);
    bytes += (reader->offset - (uintptr_t)bytes) % PAGE_NBYTES;
    chunk->bytes = bytes;
    FILE *stream = reader->source.stream;
    chunk->nbytes = (reader->regular ? file_read : file_read_ready)(stream, bytes, nbytes);
    reader->last_nbytes = chunk->nbytes;
    if (ferror(stream))
        return fail_system(error, errno, "read", reader->source.name);
    /* Some files that the system makes up claim more than they hold. */
    return !feof(stream) || reader_check_size(reader, error);
}

bool reader_is_ready(const struct reader *reader)
{
    return reader->regular || !reader->source.stream ||
           file_is_ready(reader->source.stream, reader->last_nbytes);
}

static bool point_chunk(struct reader *reader, struct chunk *chunk, size_t nbytes,
                        grundy_error *error)
{
    if (reader->unread_nbytes == 0 && !map_window(reader, error))
        return false;
    chunk->bytes = reader->unread;
    chunk->is_mapped = reader->kind == READER_MMAP;
    chunk->nbytes = smaller(nbytes, reader->unread_nbytes);
    reader->unread += chunk->nbytes;
    reader->unread_nbytes -= chunk->nbytes;
    if (reader->unread_nbytes == 0) {
        chunk->window = reader->window;
        reader->window = (struct window){0};
    }
    return true;
}

bool reader_next(struct reader *reader, struct chunk *chunk, grundy_error *error)
{
    chunk_release(chunk);
    /* A short chunk brings the later ones back to round offsets. */
    size_t nbytes = smaller(reader->chunk_nbytes - reader->offset % reader->chunk_nbytes,
                            reader->end - reader->offset);
    if (nbytes == 0)
        return true;
    bool read = reader->kind == READER_FREAD ? copy_chunk(reader, chunk, nbytes, error)
                                             : point_chunk(reader, chunk, nbytes, error);
    reader->offset += chunk->nbytes;
    return read;
}

void chunk_prepare(const struct chunk *chunk)
{
    for (size_t i = 0; chunk->is_mapped && i < chunk->nbytes; i += FAULT_NBYTES)
        (void)*(const volatile char *)(chunk->bytes + i);
}

void chunk_release(struct chunk *chunk)
{
    unmap(&chunk->window);
    chunk->nbytes = 0;
}

void chunk_free(struct chunk *chunk)
{
    chunk_release(chunk);
    buffer_free(&chunk->copy);
}
