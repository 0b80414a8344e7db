#!/bin/sh
in=$(cat)
case "$in" in *'"stop_hook_active":false'*"Posting is logged"*) echo '{"decision":"block","reason":"Run the tests before you stop."}';; esac
