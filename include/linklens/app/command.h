/* The one table of commands, for the prompt, scripts, options, completion, help and the manual. */
#ifndef LINKLENS_APP_COMMAND_H
#define LINKLENS_APP_COMMAND_H

#include "linklens/app/session.h"

typedef enum {
    GROUP_SOURCE,
    GROUP_MODEL,
    GROUP_INFERENCE,
    GROUP_THRESHOLD,
    GROUP_SMALL_WORLD,
    GROUP_GENERAL,
    GROUP_REPORT,
    GROUP_LESSON,
    GROUP_COUNT
} CommandGroup;

extern const char *const GROUP_NAMES[];

/* What a command's words may be, beside its choices. */
typedef enum { TAKES_VALUES, TAKES_NODES, TAKES_FILE, TAKES_SOURCE, TAKES_TEXT } Takes;

typedef struct Command Command;
typedef struct Field Field;

/* One use of a command. For TAKES_TEXT the rest of the line is the only word. */
typedef struct {
    Task *task;
    Session *session;
    const Command *command;
    const char *const *words; /* after the name */
    size_t count;
    FILE *out;
    Scene *draft; /* the scene to be, for a command that changes it */
} Call;

struct Command {
    const char *name;
    const char *arguments; /* as the help shows them */
    const char *summary;   /* one line */
    CommandGroup group;
    Takes takes;
    size_t least, most;         /* words after the name */
    const char *const *choices; /* for the first word; NULL-terminated, or NULL */
    bool is_setting;            /* session_setting gives its value */
    bool changes_scene;
    bool (*run)(const Call *call);
    const Field *field; /* where a plain setting is kept */
};

/* In the order in which options apply, and ended by a NULL name. */
extern const Command COMMANDS[];

const Command *command_find(const char *name);

#endif
