/* pugixml in the workloads of query.c: its own paths, XPath, and a walk over two trees. */
#include "../edit.h"

#include <pugixml.hpp>

#include <string>

namespace
{

struct query {
    pugi::xml_document document, copy;
    std::string path;
};

query &prepare(bench_trial *trial)
{
    auto *state = new query;
    trial->state = state;
    if (!state->document.load_file(trial->path, pugi::parse_minimal))
        bench_fail("pugixml cannot load %s", trial->path);
    return *state;
}

query &query_of(const bench_trial *trial)
{
    return *static_cast<query *>(trial->state);
}

void release(bench_trial *trial)
{
    delete &query_of(trial);
}

void prepare_path_to_first_leaf(bench_trial *trial)
{
    query &state = prepare(trial);
    for (auto node = state.document.first_child().first_child(); node; node = node.first_child())
        state.path.append(state.path.empty() ? "" : "/").append(node.name());
}

uint64_t follow_path(bench_trial *trial)
{
    const query &state = query_of(trial);
    uint64_t found = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        found += !state.document.first_child().first_element_by_path(state.path.c_str()).empty();
    return found;
}

void prepare_name_of_last_leaf(bench_trial *trial)
{
    query &state = prepare(trial);
    pugi::xml_node node = state.document;
    while (node.last_child())
        node = node.last_child();
    state.path = std::string("descendant::") + node.name();
}

uint64_t select_name(bench_trial *trial)
{
    const query &state = query_of(trial);
    return state.document.first_child().select_nodes(state.path.c_str()).size();
}

void prepare_copy(bench_trial *trial)
{
    prepare(trial).copy.load_file(trial->path, pugi::parse_minimal);
}

bool are_equal(pugi::xml_node a, pugi::xml_node b)
{
    pugi::xml_attribute x = a.first_attribute();
    pugi::xml_attribute y = b.first_attribute();
    if (strcmp(a.name(), b.name()) != 0 || *x.name() != *y.name() ||
        strcmp(x.value(), y.value()) != 0)
        return false;
    for (a = a.first_child(), b = b.first_child(); a && b;
         a = a.next_sibling(), b = b.next_sibling()) {
        if (!are_equal(a, b))
            return false;
    }
    return !a && !b;
}

uint64_t compare(bench_trial *trial)
{
    return are_equal(query_of(trial).document, query_of(trial).copy);
}

constexpr bench_case on_tree(const char *workload, uint64_t (*run)(bench_trial *),
                             void (*first)(bench_trial *))
{
    return {workload, "pugixml", BENCH_PEER, run,     &bench_xml,
            first,    nullptr,   release,    nullptr, nullptr};
}

} // namespace

BENCH_CASES(on_tree("path", follow_path, prepare_path_to_first_leaf),
            on_tree("select", select_name, prepare_name_of_last_leaf),
            on_tree("compare", compare, prepare_copy))
