/* Lessons are command files. `title` names one; `say` and `ask` give its text, with {figures}
 * filled in from the scene; `pause` and `ask` end a step. */
#ifndef LINKLENS_APP_LESSON_H
#define LINKLENS_APP_LESSON_H

#include "linklens/app/command.h"

typedef struct Lesson Lesson;

typedef struct {
    char name[64];
    char title[128];
} LessonEntry;

/* The built-in lessons in teaching order. False past the last. */
bool lesson_entry(size_t index, LessonEntry *entry);

/* Opens a built-in lesson by name, or a file. */
Lesson *lesson_open(Task *task, const char *name);
void lesson_close(Lesson *lesson);

const char *lesson_title(const Lesson *lesson);
size_t lesson_steps(const Lesson *lesson);

/* Makes the scene that of `step`, counted from 0, whatever the learner has done meanwhile. */
bool lesson_enter(Task *task, const Lesson *lesson, Session *session, size_t step);

/* The step's paragraphs, a line each, and its question if it has one, with figures from the scene
 * as it is now. Figures that need nulls not yet drawn show as "…" unless `wait` is set. */
bool lesson_text(Task *task, const Lesson *lesson, Session *session, size_t step, bool wait,
                 Text *text, Text *question);

/* `title`, `say`, `ask` and `pause` in a plain script: prints the text. */
bool lesson_command(const Call *call);

#endif
