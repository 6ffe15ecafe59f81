#!/usr/bin/env bash
# usage: seed.sh NAME FOLDER
# Fills a new folder with the seeds of one fuzz target.
set -euo pipefail
export PATH=$RELOAD_BUILD_DIR:$PATH SAMPLE_GAME=$RELOAD_BUILD_DIR/sample.rpg \
    SAMPLE_SOURCES=$RELOAD_SOURCE_DIR/docs/examples/sample-game
rm -rf "$2" && mkdir -p "$2" && cd "$2"
sh -e "$RELOAD_SOURCE_DIR/fuzz/seeds/$1.sh"
