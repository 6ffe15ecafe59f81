#include "reloadtool/changes.h"
#include "reloadtool/commands.h"
#include "reloadtool/edit.h"
#include "reloadtool/select.h"

#include "common/common.h"

struct removal {
    const char *path;
    bool all;
    struct blob nodes; /* ReloadNode */
    ReloadNode last;
};

/* Matches come in document order, so one inside another follows it directly. */
static bool keep_outermost(void *context, ReloadNode match)
{
    struct removal *removal = context;
    if (!Reload_NodeHasAncestor(match, removal->last)) {
        append(&removal->nodes, &match, sizeof match);
        removal->last = match;
    }
    return true;
}

static ReloadStatus choose_nodes(struct removal *removal, ReloadDoc document, ReloadError *error)
{
    if (removal->all)
        return select_all(document, removal->path, keep_outermost, removal, error);
    ReloadNode node;
    ReloadStatus status = select_one(document, removal->path, &node, error);
    if (status == RELOAD_ERROR_ARGUMENT)
        return fail(error, status, "%s; --all removes every match", error->message);
    keep_outermost(removal, node);
    return status;
}

static ReloadStatus remove_nodes(void *context, ReloadDoc document, struct blob *report,
                                 ReloadError *error)
{
    struct removal *removal = context;
    ReloadStatus status = choose_nodes(removal, document, error);
    if (status != RELOAD_OK)
        return status;
    const ReloadNode *nodes = (const ReloadNode *)removal->nodes.data;
    size_t count = removal->nodes.size / sizeof *nodes;
    ReloadNode root = Reload_DocumentRoot(document);
    if (Reload_SameNode(nodes[0], root))
        return fail(error, RELOAD_ERROR_ARGUMENT, "%s: the root cannot be removed",
                    Reload_DocumentName(document));

    /* Every path is taken before the first removal can renumber the others. */
    for (size_t i = 0; i < count; i++) {
        append_node_path(report, nodes[i]);
        append_text(report, ": removed ");
        append_branch(report, nodes[i]);
        append_text(report, "\n");
    }
    /* Removing a damaged branch is a repair. The save checks all that is left. */
    Reload_ClearDocumentStatus(document);
    for (size_t i = 0; status == RELOAD_OK && i < count; i++)
        status = Reload_FreeNode(nodes[i]);
    return status == RELOAD_OK ? status : explain_status(root, status, error);
}

int run_rm(int argc, char **argv)
{
    struct removal removal = {};
    bool dry_run = false;
    const struct tool_option options[] = {
        {"all", 'a', nullptr, "remove every match, if there are several", .flag = &removal.all},
        DRY_RUN_OPTION(&dry_run),
        {},
    };
    const struct command command = {
        .name = "rm",
        .operands = "FILE PATH",
        .min_operands = 2,
        .max_operands = 2,
        .summary = "Remove the node that PATH selects, with its children, and save FILE.",
        .details = "Example: reloadtool rm game.rpg/heroes.reld 'hero[1]/rename_on_add'",
        .options = options,
    };
    struct words operands = parse_command_line(&command, argc, argv);
    removal.path = operands.items[1];
    Reload_FreePath(parse_path_argument(&command, removal.path));
    int exit_status = edit_file(operands.items[0], dry_run, remove_nodes, &removal);
    free(removal.nodes.data);
    return exit_status;
}
