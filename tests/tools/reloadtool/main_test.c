#include "fixture.h"

static const char *const commands[] = {"ls",  "extract", "pack", "get",   "find",
                                       "set", "rm",      "diff", "merge", "check"};

Test(reloadtool, lists_its_commands_and_each_has_help_and_wants_arguments)
{
    const char *overview = assert_success(TOOL("--help"));
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        assert_contains(overview, commands[i]);
        assert_contains(assert_success(TOOL(commands[i], "--help")), "Usage: reloadtool ");
        assert_failure(TOOL(commands[i]), 2, "too few arguments");
    }
    assert_contains(assert_success(TOOL("--version")), RELOAD_VERSION);
}

Test(reloadtool, refuses_a_missing_or_unknown_command)
{
    assert_failure(RUN("reloadtool"), 2, "no command");
    assert_failure(TOOL("sett", "--create", "a"), 2, "unknown command 'sett'");
}

Test(reloadtool, reports_output_that_was_lost)
{
    write_document("a", "r{x=1}");
    assert_failure(run_shell("reloadtool get a x >/dev/full"), 1, "standard output");
    assert_failure(run_shell("reloadtool find x a >/dev/full"), 2, "standard output");
}

static void assert_no_control_codes(const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point = 0;
        size_t size = Reload_DecodeUtf8(text, (size_t)(end - text), &code_point);
        cr_assert(size > 0 && (Reload_IsPrintable(code_point) || strchr("\t\n", *text)), "%s",
                  text);
        text += size;
    }
}

Test(reloadtool, never_prints_a_control_code_from_a_file)
{
    static const char *const lines[] = {
        "ls a*",
        "find '**' a*",
        "find -l '**' a*",
        "get \"$a/$l\" '*[#0]'",
        "get \"$a/$l\" '*[#1]'",
        "get \"$a/$l\" '*[#2]'",
        "get \"$a/$l\" '*'",
        "set -n \"$a/$l\" '*[#1]' x",
        "rm -n --all \"$a/$l\" '*'",
        "diff a* b",
        "merge c a* b -o d",
        "find '**' b | sed 's/two/three/' | reloadtool set -n --from -",
    };
    WRITE_GAME("b", "l\x9b", "r{%1Bn='%1B]0;two' %9B='%9B1m%0Dtwo' u='%E2%80%AEtwo' %07{%08}}");
    WRITE_GAME("c", "l\x9b", "r{%1Bn='' %9B='' u=''}");
    WRITE_GAME("a\x1b[2J", "l\x9b", "r{%1Bn='%1B]0;' %9B='%9B1m%0D' u='%E2%80%AE'}", "m\x7f", "");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *printed =
            run_shell("a=$(echo a*) l=l\x9b; (reloadtool %s) 2>&1", lines[i]).output;
        cr_assert(*printed && !strstr(printed, "Usage") && !strstr(printed, "No such"), "%s: %s",
                  lines[i], printed);
        assert_no_control_codes(printed);
    }
}
