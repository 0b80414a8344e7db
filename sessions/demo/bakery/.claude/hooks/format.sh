#!/bin/sh
# Takes the spaces off the ends of the lines of the edited file.
file=$(grep -o '"file_path": *"[^"]*"' | head -n 1 | cut -d '"' -f 4)
[ -f "$file" ] || exit 0
tidy=$(sed 's/ *$//' "$file")
printf '%s\n' "$tidy" >"$file"
