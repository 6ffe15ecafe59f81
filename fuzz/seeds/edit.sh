# shellcheck shell=sh
# Any bytes are a script. Compressed ones are varied enough to reach every kind of step.
for source in "$SAMPLE_SOURCES"/*; do
    gzip -n <"$source" >"$(basename "$source").script"
done
