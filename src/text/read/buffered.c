#include "text/read/buffered.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arithmetic.h"
#include "base/file.h"
#include "text/read/signature.h"

enum { STEP_NBYTES = 128 << 10, FIRST_VIEW_NBYTES = 4096 };

static const char zeros[BUFFERED_NZEROS];

struct buffered buffered_of(struct source source)
{
    return (struct buffered){zeros, zeros, .source = source};
}

void buffered_measure(struct buffered *input)
{
    FILE *stream = input->source.stream;
    struct stat status;
    if (!stream) {
        input->size = input->source.nbytes;
    } else if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
        const off_t origin = ftello(stream) - (off_t)input->end_offset;
        input->origin = (uint64_t)origin;
        input->size =
            origin >= 0 && origin < status.st_size ? (uint64_t)(status.st_size - origin) : 0;
    }
}

struct buffered buffered_view(const struct buffered *input, uint64_t end)
{
    return (struct buffered){zeros,
                             zeros,
                             .source = input->source,
                             .origin = input->origin,
                             .size = smaller(end, input->size),
                             .is_view = true};
}

void buffered_seek(struct buffered *input, uint64_t offset)
{
    assert(offset <= input->size);
    if (offset <= input->end_offset && input->end_offset - offset <= input->store.nbytes) {
        input->at = input->end - (input->end_offset - offset);
        return;
    }
    input->at = input->end = zeros;
    input->store.nbytes = 0;
    input->end_offset = offset;
    if (input->source.stream && !input->is_view &&
        fseeko(input->source.stream, (off_t)(input->origin + offset), SEEK_SET) != 0)
        input->errnum = errno;
    input->is_drained = input->errnum;
}

void buffered_pass(struct buffered *input, char byte)
{
    for (const char *found = NULL; !found && buffered_show(input, 1);) {
        found = memchr(input->at, byte, buffered_nbytes(input));
        input->at = found ? found + 1 : input->end;
    }
}

static void read_step(struct buffered *input)
{
    const struct source *source = &input->source;
    /* A view may be for a glance. */
    const size_t step = input->is_view && !input->store.bytes ? FIRST_VIEW_NBYTES : STEP_NBYTES;
    const uint64_t end = input->is_view   ? input->size
                         : source->stream ? UINT64_MAX
                                          : source->nbytes;
    size_t nbytes = smaller(step, end - input->end_offset);
    char *room = buffer_reserve(&input->store, nbytes + BUFFERED_NZEROS);
    if (!room) {
        nbytes = 0;
        input->errnum = ENOMEM;
    } else if (source->stream && input->is_view) {
        const off_t offset = (off_t)(input->origin + input->end_offset);
        if (pread(fileno(source->stream), room, nbytes, offset) != (ssize_t)nbytes) {
            nbytes = 0;
            input->errnum = EIO;
        }
    } else if (source->stream) {
        nbytes = file_read(source->stream, room, nbytes);
        input->errnum = ferror(source->stream) ? errno : 0;
    } else if (nbytes > 0) {
        memcpy(room, source->bytes + input->end_offset, nbytes);
    }
    input->store.nbytes += nbytes;
    input->end_offset += nbytes;
    input->is_drained = nbytes < step;
}

void buffered_read_on(struct buffered *input, size_t nbytes)
{
    struct buffer *store = &input->store;
    store->nbytes = buffered_nbytes(input);
    if (store->nbytes > 0)
        memmove(store->bytes, input->at, store->nbytes);
    for (size_t goal = store->nbytes + nbytes; store->nbytes < goal && !input->is_drained;)
        read_step(input);
    if (store->bytes) {
        input->at = store->bytes;
        input->end = memset(store->bytes + store->nbytes, 0, BUFFERED_NZEROS);
    }
}

bool whole_text_read(struct source source, unsigned max_mebibytes, struct buffer *store,
                     struct text *text, grundy_error *error)
{
    assert(!store->bytes);
    const size_t max_nbytes = (size_t)max_mebibytes << 20;
    struct buffered input = buffered_of(source);
    size_t nbytes = buffered_show(&input, max_nbytes + 1);
    *store = input.store;
    *text = (struct text){input.at, nbytes};
    if (input.errnum)
        return input.errnum == ENOMEM ? fail_memory(error)
                                      : fail_system(error, input.errnum, "read", source.name);
    const char *kind = signature_kind(*text);
    if (kind || strlen(text->bytes) < nbytes)
        return fail(error, GRUNDY_BAD_INPUT, "%.400s is %s; save it as plain UTF-8 text",
                    source.name, kind ? kind : "binary");
    if (text_starts_with(*text, UTF8_MARK))
        *text = text_from(*text, strlen(UTF8_MARK));
    return nbytes <= max_nbytes ||
           fail(error, GRUNDY_BAD_INPUT, "%.400s is over %u MiB, the most for such a file",
                source.name, max_mebibytes);
}
