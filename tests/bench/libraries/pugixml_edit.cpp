/* pugixml in the workloads of lookup.c and edit.c. No other peer has a tree that can be edited. */
#include "../edit.h"
#include "library.h"

#include <pugixml.hpp>

#include <string>

namespace
{

pugi::xml_document &document_of(const bench_trial *trial)
{
    return *static_cast<pugi::xml_document *>(trial->state);
}

uint64_t value_of(pugi::xml_node element)
{
    return element.first_attribute().as_ullong();
}

/* It keeps no index, so the longer lists would take minutes. */
void load_short_list(bench_trial *trial)
{
    trial->unable = trial->input->nodes > 200000;
    if (!trial->unable)
        bench_pugixml_load(trial);
}

uint64_t by_name(bench_trial *trial)
{
    pugi::xml_node root = document_of(trial).first_child();
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        sum += value_of(root.child("last"));
    return sum;
}

uint64_t by_index(bench_trial *trial)
{
    pugi::xml_node root = document_of(trial).first_child();
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++) {
        pugi::xml_node element = root.child("item");
        for (size_t left = lookup_target(trial, i); left > 0; left--)
            element = element.next_sibling("item");
        sum += value_of(element);
    }
    return sum;
}

uint64_t by_key(bench_trial *trial)
{
    pugi::xml_node root = document_of(trial).first_child();
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++) {
        std::string key = std::to_string(lookup_target(trial, i));
        sum += value_of(root.find_child_by_attribute("item", "i", key.c_str()));
    }
    return sum;
}

uint64_t sum_document(bench_trial *trial)
{
    return peer_pugixml.sum_tree(trial->state);
}

void load_again(bench_trial *trial)
{
    bench_pugixml_free(trial);
    bench_pugixml_load(trial);
}

uint64_t append_children(bench_trial *trial)
{
    trial->state = new pugi::xml_document;
    pugi::xml_node root = document_of(trial).append_child("root");
    for (unsigned long long i = 1; i < trial->input->nodes; i++)
        root.append_child("item").append_attribute("i").set_value(i);
    return 0;
}

void edit_children(pugi::xml_node parent)
{
    if (!parent.last_child().first_child())
        parent.remove_child(parent.last_child());
    parent.append_child("added").append_attribute("i").set_value(7);
    for (pugi::xml_node element = parent.first_child(), next; element; element = next) {
        next = element.next_sibling();
        if (element.first_child())
            edit_children(element);
        parent.prepend_move(element);
    }
}

uint64_t edit_everything(bench_trial *trial)
{
    edit_children(document_of(trial).first_child());
    return 0;
}

void load_and_edit(bench_trial *trial)
{
    bench_pugixml_load(trial);
    edit_everything(trial);
}

uint64_t clone_and_free(bench_trial *trial)
{
    pugi::xml_document copy;
    copy.reset(document_of(trial));
    return 0;
}

uint64_t sum_clone(bench_trial *trial)
{
    pugi::xml_document copy;
    copy.reset(document_of(trial));
    return peer_pugixml.sum_tree(&copy);
}

using step = void(bench_trial *);
using job = uint64_t(bench_trial *);

constexpr bench_case on_tree(const char *workload, job *run, step *prepare, job *verify = nullptr,
                             step *reset = nullptr)
{
    return {workload, "pugixml", BENCH_PEER,         run,    &bench_xml,
            prepare,  reset,     bench_pugixml_free, verify, nullptr};
}

} // namespace

BENCH_CASES(on_tree("lookup-name", by_name, load_short_list),
            on_tree("lookup-index", by_index, load_short_list),
            on_tree("lookup-key", by_key, load_short_list),
            on_tree("edit", edit_everything, bench_pugixml_load, sum_document, load_again),
            on_tree("walk-edited", sum_document, load_and_edit),
            on_tree("clone", clone_and_free, bench_pugixml_load, sum_clone),
            {.workload = "append",
             .name = "pugixml",
             .role = BENCH_PEER,
             .run = append_children,
             .reset = bench_pugixml_free,
             .verify = sum_document})
