#include "package/parts.h"

#include <inttypes.h>

void put_budgets(struct sink *page, const struct settings *settings)
{
    const struct settings usual = settings_default();
    if (settings->max_heap != usual.max_heap)
        sink_put(page, " --max-heap %" PRIu64, settings->max_heap);
    if (settings->max_memory_nbytes != usual.max_memory_nbytes)
        sink_put(page, " --max-memory %" PRIu64, settings->max_memory_nbytes);
}

struct text source_from(const struct package *package, struct place place)
{
    const char *at = package->source.bytes;
    for (uint64_t line = 1; line < place.line && strchr(at, '\n'); line++)
        at = strchr(at, '\n') + 1;
    const struct text line = {at, strcspn(at, "\n")};
    return text_from(line, smaller(place.column - 1, line.nbytes));
}
