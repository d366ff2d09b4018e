/* Only the keys that linklens uses reach igraph, and their values go as strings. It would stop at
 * networkx's 1.E-05, and at Gephi's bare words and its ids that are names. */
#include "linklens/io/graph_screen.h"

#include "linklens/base/memory.h"

#include <string.h>

enum { LONGEST_WHOLE_ID = 9, FIRST_TEXT_ID = 1000000000 };

typedef struct {
    const Reading *reading;
    Text *copy;
    const char *copied; /* the lines before this are in the copy */
    int depth, kept;    /* the open lists, and how many of the outermost are copied */
    double nodes;
    Names text_ids;
    Text scratch;
} Gml;

/* The next word, string or bracket; empty at the end. */
static Span take_token(Span *rest)
{
    while (span_starts(*rest = span_skip_space(*rest), "#"))
        span_take_line(rest);
    Span token = {rest->start, rest->start + (rest->start < rest->end)};
    if (span_starts(token, "\"")) {
        const char *close = memchr(token.end, '"', (size_t)(rest->end - token.end));
        token.end = close ? close + 1 : rest->end;
    } else if (!span_is(token, "[") && !span_is(token, "]")) {
        while (token.end < rest->end && (unsigned char)*token.end > ' ' && *token.end != '[' &&
               *token.end != ']' && *token.end != '"')
            token.end++;
    }
    rest->start = token.end;
    return token;
}

bool gml_recognise(Span top)
{
    for (Span key = take_token(&top), next; span_length(next = take_token(&top)); key = next)
        if (span_is(key, "graph") && span_is(next, "["))
            return true;
    return false;
}

static void copy_word(Gml *gml, Span word)
{
    for (const char *at = gml->copied; at < word.start; at++)
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            text_append(gml->copy, "\n");
    gml->copied = word.end;
    text_append_bytes(gml->copy, word.start, span_length(word));
    text_append(gml->copy, " ");
}

static void copy_string(Gml *gml, Span text)
{
    text_append(gml->copy, "\"");
    text_append_bytes(gml->copy, text.start, span_length(text));
    text_append(gml->copy, "\" ");
    gml->copied = text.end;
}

static bool is_whole(Span text)
{
    text.start += span_starts(text, "-");
    for (const char *at = text.start; at < text.end; at++)
        if (*at < '0' || *at > '9')
            return false;
    return span_length(text) > 0 && span_length(text) <= LONGEST_WHOLE_ID;
}

static bool copy_text_id(Gml *gml, Span key, Span id)
{
    Task *task = gml->reading->task;
    text_clear(&gml->scratch);
    text_append_bytes(&gml->scratch, id.start, span_length(id));
    const uint32_t position = names_intern(task, &gml->text_ids, text_string(&gml->scratch));
    text_format(gml->copy, "%u ", FIRST_TEXT_ID + position);
    if (span_is(key, "id")) {
        text_append(gml->copy, GML_TEXT_ID " ");
        copy_string(gml, id);
    }
    return text_complete(task, &gml->scratch) && position != NO_NODE;
}

static bool copy_pair(Gml *gml, Span key, Span value)
{
    static const char *const WHOLE[] = {"directed", "id", "source", "target", NULL};
    if (*value.start == '"') {
        value.start++;
        value.end -= span_length(value) && value.end[-1] == '"';
    }
    if (!graph_check_length(gml->reading, value))
        return false;
    copy_word(gml, key);
    if (!span_is_any(key, WHOLE))
        copy_string(gml, value);
    else if (is_whole(value))
        copy_word(gml, value);
    else
        return copy_text_id(gml, key, value);
    return true;
}

/* The keys to keep in the list that `key` opens; NULL to pass over the list. */
static const char *const *keys_within(const Gml *gml, Span key)
{
    static const char *const GRAPH[] = {"directed", NULL};
    static const char *const NODE[] = {"id", "label", "name", NULL};
    static const char *const EDGE[] = {"source", "target", "weight", "value", NULL};
    if (gml->depth == 0)
        return span_is(key, "graph") ? GRAPH : NULL;
    if (gml->depth > 1 || gml->kept != 1)
        return NULL;
    return span_is(key, "node") ? NODE : span_is(key, "edge") ? EDGE : NULL;
}

static bool copy_tokens(Gml *gml)
{
    const char *const *wanted[3] = {(const char *const[]){NULL}}; /* at each kept depth */
    bool ok = true;
    Span rest = gml->reading->text, key = {rest.start, rest.start};
    for (Span token; ok && span_length(token = take_token(&rest));) {
        const bool within_kept = gml->depth == gml->kept;
        if (*token.start == '[') {
            const char *const *keys = keys_within(gml, key);
            if (keys) {
                copy_word(gml, key);
                copy_word(gml, token);
                wanted[++gml->kept] = keys;
                gml->nodes += span_is(key, "node");
            }
            ok = graph_check_depth(gml->reading, token.start, ++gml->depth);
        } else if (*token.start == ']') {
            if (within_kept)
                copy_word(gml, token);
            gml->kept -= within_kept && gml->kept > 0;
            gml->depth -= gml->depth > 0;
        } else if (within_kept && span_is_any(key, wanted[gml->kept])) {
            ok = copy_pair(gml, key, token);
            token.start = token.end; /* a value is no key */
        }
        key = token;
    }
    return ok;
}

bool gml_screen(const Reading *reading, Text *copy)
{
    Gml gml = {reading, copy, .copied = reading->text.start};
    text_append(copy, " ");
    const bool ok = copy_tokens(&gml) && memory_fits_nodes(reading->task, gml.nodes, 1);
    names_free(&gml.text_ids);
    text_free(&gml.scratch);
    return ok;
}
