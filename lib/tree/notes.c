#include "tree/notes.h"

#include "tree/child_index.h"

#define PAGE_SIZE (NOTES_PER_PAGE * sizeof(struct note))

static size_t directory_size(uint32_t page_count)
{
    return sizeof(struct note_directory) + page_count * sizeof(struct note *);
}

static struct note_directory *grow_directory(struct document *document)
{
    struct note_directory *old = document->notes;
    uint32_t old_count = old ? old->page_count : 0;
    uint32_t count = MAXIMUM(document->record_count / NOTES_PER_PAGE + 1, 2 * old_count);
    struct note_directory *directory = memory_allocate(&document->memory, directory_size(count));
    if (!directory)
        return nullptr;
    directory->outgrown = old;
    directory->page_count = count;
    for (uint32_t i = 0; i < count; i++)
        atomic_init(&directory->pages[i], i < old_count ? atomic_load(&old->pages[i]) : nullptr);
    document->notes = directory;
    return directory;
}

struct note *make_note(struct document *document, uint32_t index)
{
    uint32_t page = index / NOTES_PER_PAGE;
    struct note_directory *directory = document->notes;
    if (!directory || page >= directory->page_count)
        directory = grow_directory(document);
    if (directory && !directory->pages[page])
        directory->pages[page] = memory_allocate_zeroed(&document->memory, PAGE_SIZE);
    return find_note(document, index);
}

void forget_text(struct document *document, uint32_t index)
{
    struct note *note = find_note(document, index);
    if (note && note->text)
        pool_release(&document->strings, atomic_exchange(&note->text, nullptr));
}

void forget_index(struct document *document, uint32_t index)
{
    struct note *note = find_note(document, index);
    if (note && note->index)
        child_index_free(document, atomic_exchange(&note->index, nullptr));
}

void notes_free(struct document *document)
{
    struct note_directory *directory = document->notes;
    for (uint32_t i = 0; directory && i < directory->page_count; i++) {
        struct note *page = directory->pages[i];
        for (uint32_t j = 0; page && j < NOTES_PER_PAGE; j++)
            forget_index(document, i * NOTES_PER_PAGE + j);
        memory_free(&document->memory, page, PAGE_SIZE);
    }
    while (directory) {
        struct note_directory *outgrown = directory->outgrown;
        memory_free(&document->memory, directory, directory_size(directory->page_count));
        directory = outgrown;
    }
}
