#!/bin/sh
if grep -q '"file_path":"[^"]*/\.env"'; then echo "Leave .env alone." >&2; exit 2; fi
