#include "reloadtool/changes.h"

#include <inttypes.h>

enum { LONGEST_SHOWN_DATA = 48, LONGEST_SHOWN_TEXT = 2048, LONGEST_SHOWN_BRANCH = 200 };

static void append_size_and_checksum(struct blob *line, ReloadValue string)
{
    append_format(line, "(%zu bytes, CRC-32 %08" PRIx32 ")", string.size,
                  Reload_Crc32(0, string.string, string.size));
}

void append_shown_value(struct blob *line, ReloadValue value)
{
    if (value.type == RELOAD_STRING && value.size > LONGEST_SHOWN_DATA &&
        (value.size > LONGEST_SHOWN_TEXT ||
         Reload_ClassifyString(value.string, value.size) == RELOAD_STRING_BINARY))
        append_size_and_checksum(line, value);
    else
        append_value(line, value);
}

void append_node_value(struct blob *line, ReloadNode node)
{
    ReloadValue value;
    if (Reload_GetValue(node, &value) == RELOAD_OK)
        append_shown_value(line, value);
    else
        append_text(line, "(unreadable)");
}

static void append_name(struct blob *line, const char *name)
{
    const ReloadWriter writer = writer_to(line);
    Reload_PrintName(name, &writer, nullptr);
}

void append_node_name(struct blob *line, ReloadNode node)
{
    append_name(line, Reload_NodeName(node));
}

struct summary {
    struct blob *line;
    size_t limit;
    size_t open_braces;
    bool follows_sibling;
};

static ReloadVisitAction summarize_entry(void *context, const ReloadEntry *entry)
{
    struct summary *summary = context;
    struct blob *line = summary->line;
    if (summary->follows_sibling)
        append_text(line, "; ");
    if (line->size > summary->limit) {
        append_text(line, "...");
        return RELOAD_VISIT_STOP;
    }
    append_name(line, entry->name);
    if (entry->value.type != RELOAD_NULL) {
        append_text(line, " ");
        append_shown_value(line, entry->value);
    }
    summary->follows_sibling = entry->child_count == 0;
    if (entry->child_count > 0) {
        append_text(line, " { ");
        summary->open_braces++;
    }
    return RELOAD_VISIT_CONTINUE;
}

static ReloadVisitAction close_entry(void *context, const ReloadEntry *entry)
{
    struct summary *summary = context;
    if (entry->child_count > 0) {
        append_text(summary->line, " }");
        summary->open_braces--;
    }
    summary->follows_sibling = true;
    return RELOAD_VISIT_CONTINUE;
}

void append_branch(struct blob *line, ReloadNode node)
{
    const ReloadVisitor visitor = {.enter = summarize_entry, .leave = close_entry};
    struct summary summary = {.line = line, .limit = line->size + LONGEST_SHOWN_BRANCH};
    if (Reload_Visit(node, &visitor, &summary) != RELOAD_OK)
        append_text(line, " (unreadable)");
    for (; summary.open_braces > 0; summary.open_braces--)
        append_text(line, " }");
}

void append_label(struct blob *line, const char *label)
{
    if (!label)
        return;
    append_escaped(line, label, strlen(label), "");
    append_text(line, ": ");
}

struct listing {
    struct blob line;
    const char *label;
    bool differs;
};

static void append_transition(struct blob *line, const ReloadChange *change,
                              void (*append_side)(struct blob *, ReloadNode))
{
    append_side(line, change->before);
    append_text(line, " -> ");
    append_side(line, change->after);
}

static void append_new_place(struct blob *line, ReloadNode node)
{
    ReloadNode previous = Reload_PrevSibling(node);
    if (Reload_IsNode(previous)) {
        append_text(line, "moved after ");
        append_node_path(line, previous);
    } else {
        append_text(line, "moved to the front");
    }
}

static bool print_change(void *context, const ReloadChange *change)
{
    struct listing *listing = context;
    struct blob *line = &listing->line;
    listing->differs = true;
    append_label(line, listing->label);
    append_text(line, change->path);
    append_text(line, ": ");
    switch (change->kind) {
    case RELOAD_CHANGE_VALUE:
        append_transition(line, change, append_node_value);
        break;
    case RELOAD_CHANGE_ADDED:
        append_text(line, "added ");
        append_branch(line, change->after);
        break;
    case RELOAD_CHANGE_REMOVED:
        append_text(line, "removed ");
        append_branch(line, change->before);
        break;
    case RELOAD_CHANGE_MOVED:
        append_new_place(line, change->after);
        break;
    case RELOAD_CHANGE_NAME:
        append_text(line, "renamed ");
        append_transition(line, change, append_node_name);
        break;
    }
    append_text(line, "\n");
    print_and_clear(line);
    return true;
}

ReloadStatus print_document_changes(const char *label, ReloadNode before, ReloadNode after,
                                    const ReloadDiffOptions *options, bool *differs,
                                    ReloadError *error)
{
    struct listing listing = {.label = label};
    ReloadStatus status = Reload_DiffNodes(before, after, options, print_change, &listing, error);
    free(listing.line.data);
    *differs |= listing.differs;
    return status;
}
