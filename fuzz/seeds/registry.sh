# Any bytes are a script for the model. The first chooses between a folder and an archive.
for source in "$SAMPLE_SOURCES"/*.kdl; do
    name=$(basename "$source" .kdl)
    { printf 0; cat "$source"; } >"$name.folder"
    { printf 1; cat "$source"; } >"$name.archive"
done
