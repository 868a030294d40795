/* Rule files. The first byte chooses their kind. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t nbytes)
{
    static const char *const prefixes[] = {"vector:", "graph:", "sub:@", "weighted:", "adjacency:"};
    if (nbytes < 1)
        return 0;
    int file = memfd_create("rules", 0);
    insist(file >= 0 && write(file, bytes + 1, nbytes - 1) == (ssize_t)nbytes - 1);
    char text[64];
    snprintf(text, sizeof text, "%s/proc/self/fd/%d", prefixes[bytes[0] % COUNT_OF(prefixes)],
             file);
    try_game(text);
    close(file);
    return 0;
}
