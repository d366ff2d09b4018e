#include "linklens/base/task.h"

#include "linklens/base/text.h"

#include <stdio.h>
#include <string.h>

void task_report(Task *task, Failure failure, const char *format, ...)
{
    Failure none = FAILURE_NONE;
    if (!atomic_compare_exchange_strong(&task->failure, &none, failure))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(task->message, sizeof task->message, format, arguments);
    va_end(arguments);
    text_clean(task->message);
}

void task_prefix(Task *task, const char *format, ...)
{
    char whole[2 * TASK_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, TASK_MESSAGE_SIZE / 2, format, arguments);
    va_end(arguments);
    memcpy(whole + strlen(whole), task->message, sizeof task->message);
    memcpy(task->message, whole, sizeof task->message - 1);
    text_clean(task->message);
}

void task_reset(Task *task)
{
    task->message[0] = '\0';
    memset(task->answers, 0, sizeof task->answers);
    task->stage = NULL;
    task->failure = FAILURE_NONE;
}

bool task_alive(Task *task)
{
    if (task->cancelled)
        task_report(task, FAILURE_CANCELLED, "cancelled");
    return task->failure == FAILURE_NONE;
}

bool task_progress(Task *task, const char *stage, double fraction)
{
    atomic_store_explicit(&task->stage, stage, memory_order_relaxed);
    atomic_store_explicit(&task->progress, (float)fraction, memory_order_relaxed);
    if (task->watcher.notify)
        task->watcher.notify(task->watcher.context, stage, fraction);
    return task_alive(task);
}
