#include "base/buffer.h"
#include "base/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool buffer_grow(struct buffer *buffer, size_t spare_nbytes)
{
    if (spare_nbytes > SIZE_MAX / 4)
        return false;
    size_t capacity = buffer->nbytes + buffer->nbytes / 2 + spare_nbytes + 64;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes)
        return false;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

static void *with_large_pages(char *block, size_t nbytes)
{
    enum { LARGE_PAGE_NBYTES = 2 << 20 };
    if (block && nbytes >= LARGE_PAGE_NBYTES) {
        size_t skew = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        platform_want_large_pages(block - skew, skew + nbytes);
    }
    return block;
}

void *malloc_large(size_t nbytes)
{
    return with_large_pages(malloc(nbytes), nbytes);
}

void *calloc_large(size_t nbytes)
{
    return with_large_pages(calloc(1, nbytes), nbytes);
}

bool buffer_append(struct buffer *buffer, const void *bytes, size_t nbytes)
{
    if (nbytes == 0)
        return true;
    char *end = buffer_reserve(buffer, nbytes);
    if (!end)
        return false;
    memcpy(end, bytes, nbytes);
    buffer->nbytes += nbytes;
    return true;
}

bool buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    enum { USUAL_NBYTES = 100 };
    for (int length = USUAL_NBYTES; length >= 0 && buffer_reserve(buffer, (size_t)length);) {
        va_list copy;
        size_t room = buffer->capacity - buffer->nbytes;
        va_copy(copy, arguments);
        length = vsnprintf(buffer->bytes + buffer->nbytes, room, format, copy);
        va_end(copy);
        if (length >= 0 && (size_t)length < room) {
            buffer->nbytes += (size_t)length;
            return true;
        }
    }
    return false;
}

bool buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool appended = buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
    return appended;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
