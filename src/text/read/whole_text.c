#include "text/read/whole_text.h"

#include <errno.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/file.h"
#include "text/read/signature.h"

static bool load(struct source source, size_t max_nbytes, struct buffer *store, grundy_error *error)
{
    enum { STEP_NBYTES = 64 << 10 };
    if (!source.stream)
        return buffer_append(store, source.bytes, smaller(source.nbytes, max_nbytes + 1)) ||
               fail_memory(error);
    for (size_t nbytes = STEP_NBYTES; nbytes == STEP_NBYTES && store->nbytes <= max_nbytes;) {
        char *end = buffer_reserve(store, STEP_NBYTES);
        if (!end)
            return fail_memory(error);
        store->nbytes += nbytes = file_read(source.stream, end, STEP_NBYTES);
    }
    return !ferror(source.stream) || fail_system(error, errno, "read", source.name);
}

bool whole_text_read(struct source source, unsigned max_mebibytes, struct buffer *store,
                     struct text *text, grundy_error *error)
{
    static const char mark[] = "\xef\xbb\xbf";
    if (!load(source, (size_t)max_mebibytes << 20, store, error) ||
        !(buffer_printf(store, "%s", "") || fail_memory(error)))
        return false;
    *text = (struct text){store->bytes, store->nbytes};
    const char *kind = signature_kind(*text);
    if (kind || strlen(text->bytes) < text->nbytes)
        return fail(error, GRUNDY_BAD_INPUT, "%.400s is %s; save it as plain UTF-8 text",
                    source.name, kind ? kind : "binary");
    if (text_starts_with(*text, mark))
        *text = (struct text){text->bytes + strlen(mark), text->nbytes - strlen(mark)};
    return store->nbytes <= (size_t)max_mebibytes << 20 ||
           fail(error, GRUNDY_BAD_INPUT, "%.400s is over %u MiB, the most for such a file",
                source.name, max_mebibytes);
}
