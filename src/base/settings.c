#include "base/settings.h"

#include <stdarg.h>
#include <stdio.h>

const char *const isa_names[] = {"auto", "scalar", "avx2", "avx512", "neon", NULL};

struct settings settings_default(void)
{
    return (struct settings){.max_heap = MAX_HEAP_UNSET, .max_memory_nbytes = 1U << 30};
}

void observer_note(const grundy_watcher *observer, const char *format, ...)
{
    if (!observer->note)
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    observer->note(observer->context, text);
}

bool observer_progress(const grundy_watcher *observer, const char *task, uint64_t done,
                       uint64_t total)
{
    if (observer->progress)
        observer->progress(observer->context, task, done, total);
    return !is_cancelled(observer);
}
