#include "text/read/buffered.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/file.h"
#include "text/read/signature.h"

enum { STEP_NBYTES = 128 << 10 };

struct buffered buffered_of(struct source source)
{
    static const char zeros[BUFFERED_NZEROS];
    return (struct buffered){zeros, zeros, .source = source};
}

static void read_step(struct buffered *input)
{
    const struct source *source = &input->source;
    size_t nbytes =
        source->stream ? STEP_NBYTES : smaller(STEP_NBYTES, source->nbytes - input->end_offset);
    char *room = buffer_reserve(&input->store, nbytes + BUFFERED_NZEROS);
    if (!room) {
        nbytes = 0;
        input->errnum = ENOMEM;
    } else if (source->stream) {
        nbytes = file_read(source->stream, room, nbytes);
        input->errnum = ferror(source->stream) ? errno : 0;
    } else if (nbytes > 0) {
        memcpy(room, source->bytes + input->end_offset, nbytes);
    }
    input->store.nbytes += nbytes;
    input->end_offset += nbytes;
    input->is_drained = nbytes < STEP_NBYTES;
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
