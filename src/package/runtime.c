#include "package/runtime.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/file.h"
#include "base/platform.h"

enum { LIST_NBYTES = 1 << 14 };

/* What an ELF file of 64 bits says of itself, in this processor's byte order. */
struct elf_header {
    char magic[16];
    uint16_t type, machine;
    uint32_t version;
    uint64_t entry, segments_offset, sections_offset;
    uint32_t flags;
    uint16_t nbytes, segment_nbytes, nsegments, section_nbytes, nsections, names_index;
};

struct elf_segment {
    enum { SEGMENT_OF_LOADER = 3 } type;
    uint32_t flags;
    uint64_t offset, address, physical_address, nbytes, memory_nbytes, alignment;
};

/* Drops what only debuggers read, which is most of it. *loader is NULL if it needs none. */
static bool trim(struct buffer *file, const char **loader)
{
    struct elf_header *header = buffer_items(file);
    if (file->nbytes < sizeof *header || !text_starts_with(text_of(file), "\177ELF\2"))
        return false;
    uint64_t end =
        saturating_add(header->segments_offset, header->nsegments * sizeof(struct elf_segment));
    for (size_t i = 0; i < header->nsegments && end <= file->nbytes; i++) {
        struct elf_segment segment;
        memcpy(&segment, file->bytes + header->segments_offset + i * sizeof segment,
               sizeof segment);
        end = larger(end, saturating_add(segment.offset, segment.nbytes));
        if (segment.type == SEGMENT_OF_LOADER && end <= file->nbytes)
            *loader = file->bytes + segment.offset;
    }
    if (end > file->nbytes)
        return false;
    header->sections_offset = header->nsections = header->names_index = 0;
    file->nbytes = larger(end, sizeof *header);
    return true;
}

/* The loaders of glibc and musl both write lines like "libc.so.6 => /lib/libc.so.6 (0x7f00)". */
static bool list_libraries(const char *loader, const char *program, char list[LIST_NBYTES],
                           grundy_error *error)
{
    /* To the loader, /proc/self would be itself. */
    char path[PATH_MAX];
    FILE *file = realpath(program, path) ? tmpfile() : NULL;
    if (!file)
        return fail_system(error, errno, "list the libraries of", program);
    char *const arguments[] = {(char *)loader, "--list", path, NULL};
    pid_t child = 0;
    int status = 0;
    const int errnum =
        child_start(arguments, (int[]){-1, fileno(file), fileno(file)}, true, &child);
    while (!errnum && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    const bool is_rewound = fseek(file, 0, SEEK_SET) == 0;
    list[is_rewound ? file_read(file, list, LIST_NBYTES - 1) : 0] = 0;
    (void)fclose(file);
    return (!errnum && !status && strstr(list, " => /")) ||
           fail(error, GRUNDY_SYSTEM_ERROR,
                "cannot list the libraries of %.400s; give --program one that is built with "
                "`make STATIC=1`",
                path);
}

static bool copy(struct folder *folder, const char *part, const char *name, const char *path,
                 const struct settings *settings)
{
    struct buffer file = {0};
    const bool is_copied =
        read_whole((grundy_input){path, NULL, 0}, settings, &file, folder->error) &&
        folder_add(folder, part, name, RUNNABLE_FILE, text_of(&file));
    buffer_free(&file);
    return is_copied;
}

static bool add_libraries(struct folder *folder, const char *part, char *list,
                          const struct settings *settings)
{
    char *rest = NULL;
    for (char *line = strtok_r(list, "\t\n", &rest); line; line = strtok_r(NULL, "\t\n", &rest)) {
        char *arrow = strstr(line, " => ");
        if (!arrow)
            continue;
        *strrchr(arrow, ' ') = 0;
        *arrow = 0;
        if (!strchr(line, '/') && !copy(folder, part, line, arrow + strlen(" => "), settings))
            return false;
    }
    return true;
}

bool add_runtime(struct folder *folder, const char *part, const char *program,
                 const struct settings *settings, bool *has_loader)
{
    struct buffer file = {0};
    const char *loader = NULL;
    char list[LIST_NBYTES];
    bool is_added = read_whole((grundy_input){program, NULL, 0}, settings, &file, folder->error);
    if (is_added && !(trim(&file, &loader) &&
                      find_bytes(file.bytes, file.nbytes, GRUNDY_VERSION, sizeof GRUNDY_VERSION)))
        is_added = fail(folder->error, GRUNDY_BAD_ARGUMENT,
                        "%.400s is not grundy %s for 64-bit Linux, which the validators need; name "
                        "that with --program",
                        program, GRUNDY_VERSION);
    is_added = is_added && folder_add(folder, part, "grundy", RUNNABLE_FILE, text_of(&file)) &&
               (!loader || (list_libraries(loader, program, list, folder->error) &&
                            copy(folder, part, "loader", loader, settings) &&
                            add_libraries(folder, part, list, settings)));
    *has_loader = loader;
    buffer_free(&file);
    return is_added;
}
