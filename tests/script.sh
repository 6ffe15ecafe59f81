# What the test scripts share. Sourcing it moves into a scratch folder that is removed on exit.
set -euo pipefail
shopt -s nullglob

scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch"
passed=0
failed=0

# check DESCRIPTION COMMAND...: counts the command as one test, and shows its output if it fails.
check() {
    local output
    if output=$("${@:2}" 2>&1); then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s\n%s\n' "$1" "$output"
    fi
}

# Ends the script. One that checked nothing has not passed.
conclude() {
    echo "$passed passed, $failed failed"
    exit $((failed > 0 || passed == 0))
}

skip() {
    echo "skipped: $*"
    exit 77
}

# Moves into a new folder that holds the sample game and its saved game.
enter_sample_folder() {
    cd "$(mktemp -d "$scratch/XXXXXX")"
    cp "$RELOAD_BUILD_DIR/sample.rpg" "$RELOAD_BUILD_DIR/save.rsav" .
}
