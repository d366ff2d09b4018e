#include "support/fuzz_targets.h"

#include "linklens/app/samples.h"
#include "linklens/app/session.h"
#include "linklens/app/words.h"
#include "linklens/base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER_TEMPLATE P_tmpdir "/linklens-fuzz-XXXXXX"

enum { MOST_LINES = 24, MOST_NODES = 30, MOST_GRID_SIDE = 6, MOST_SAMPLES = 300 };

/* A session that works in an empty temporary folder. */
typedef struct {
    Task task;
    Session *session;
    FILE *out;
    char folder[sizeof FOLDER_TEMPLATE];
    int previous_folder;
} Bench;

static bool run(Bench *bench, const char *line)
{
    const bool ok = session_run(&bench->task, bench->session, line, bench->out);
    fuzz_require(ok == !bench->task.message[0], "only a refusal gives a reason", &bench->task);
    task_reset(&bench->task);
    return ok;
}

static void keep_work_small(Bench *bench)
{
    static const char *const LINES[] = {"nulls 2", "runs 2", "resamples 20"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++)
        run(bench, LINES[i]);
}

static void require_round_trip(Bench *bench)
{
    Task *task = &bench->task;
    fuzz_require(session_run(task, bench->session, "save last.lens", bench->out) &&
                     session_run(task, bench->session, "load last.lens", bench->out),
                 "any scene can be saved and opened again", task);
}

static void bench_open(Bench *bench)
{
    *bench = (Bench){.folder = FOLDER_TEMPLATE, .previous_folder = open(".", O_RDONLY)};
    bench->session = session_create(&bench->task);
    bench->out = fopen("/dev/null", "w");
    if (!mkdtemp(bench->folder) || chdir(bench->folder) != 0 || !bench->session || !bench->out ||
        !run(bench, "load ring:n=6"))
        abort();
}

static void bench_close(Bench *bench)
{
    session_destroy(bench->session);
    fclose(bench->out);
    DIR *folder = opendir(bench->folder);
    if (!folder)
        abort();
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    if (fchdir(bench->previous_folder) != 0 || rmdir(bench->folder) != 0)
        abort();
    close(bench->previous_folder);
}

/* Whether, as a path or as an option's path, the word could name anything outside the folder. */
static bool leaves_folder(const char *word)
{
    const char *equals = strchr(word, '=');
    return strpbrk(word, "/~") || strstr(word, "..") || strcmp(word, "-") == 0 ||
           (equals && strcmp(equals, "=-") == 0);
}

static bool is_slow(const char *word, double largest)
{
    static const char *const SLOW[] = {"threads", "paper", "reset", SAMPLE_PREFIX "f"};
    for (size_t i = 0; i < COUNT_OF(SLOW); i++)
        if (strstr(word, SLOW[i]))
            return true;
    return !fuzz_is_small(word, strstr(word, "grid") ? MOST_GRID_SIDE : largest);
}

static bool is_harmless(const Words *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const bool counts_samples = i > 0 && strcmp(words->items[i - 1], "samples") == 0;
        if (leaves_folder(words->items[i]) ||
            is_slow(words->items[i], counts_samples ? MOST_SAMPLES : MOST_NODES))
            return false;
    }
    return true;
}

bool fuzz_commands(const char *bytes, size_t size)
{
    Bench bench;
    bench_open(&bench);
    keep_work_small(&bench);
    char *script = strndup(bytes, size), *rest = script;
    bool accepted = true;
    for (int count = 0; rest && count < MOST_LINES; count++) {
        const char *line = strsep(&rest, "\n");
        Words words = {0};
        const bool split = words_split(&(Task){0}, line, &words);
        accepted &= (!split || is_harmless(&words)) && run(&bench, line);
        words_free(&words);
    }
    run(&bench, "summary");
    require_round_trip(&bench);
    free(script);
    bench_close(&bench);
    return accepted;
}

static bool has_few_samples(const char *bytes, size_t size)
{
    json_t *json = json_loadb(bytes, size, 0, NULL);
    const char *samples =
        json_string_value(json_object_get(json_object_get(json, "settings"), "samples"));
    const bool few = !samples || fuzz_is_small(samples, MOST_SAMPLES);
    json_decref(json);
    return few;
}

bool fuzz_workspace(const char *bytes, size_t size)
{
    if (!has_few_samples(bytes, size))
        return false;
    Bench bench;
    bench_open(&bench);
    FILE *file = fopen("input.lens", "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    const bool opened = run(&bench, "load input.lens");
    if (opened) {
        keep_work_small(&bench);
        run(&bench, "summary");
        run(&bench, "pairs");
        require_round_trip(&bench);
    }
    bench_close(&bench);
    return opened;
}
