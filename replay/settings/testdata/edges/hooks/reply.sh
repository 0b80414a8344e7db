#!/bin/sh
in=$(cat; echo .)
case "$in" in *"}.") end=bare;; *) end=newline;; esac
case "$in" in
*"echo newline"*) echo $end >&2; exit 2;;
*"echo json-exit1"*) echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"By JSON."}}'; exit 1;;
*"echo allow-exit2"*) echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow","permissionDecisionReason":"By JSON."}}'; echo stderr >&2; exit 2;;
*"echo deny-exit2"*) echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"By JSON."}}'; echo stderr >&2; exit 2;;
*"echo silent-exit2"*) exit 2;;
*"echo old-block"*) echo '{"decision":"block","reason":"Old style."}';;
*"echo bad-value"*) echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"block","permissionDecisionReason":"By JSON."}}';;
*"echo text-first"*) echo hello; echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"By JSON."}}';;
*"echo no-name"*) echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}';;
*"echo wrong-name"*) echo '{"hookSpecificOutput":{"hookEventName":"Stop","permissionDecision":"deny"}}';;
*"echo top-level"*) echo '{"permissionDecision":"deny"}';;
*"echo broken"*) echo '{"decision":"block",}';;
*"echo decision-allow"*) echo '{"decision":"allow"}';;
*"echo slow"*) sleep 5; exit 2;;
*"echo newline"*) exit 0;;
*"echo halt"*) echo '{"continue":false,"stopReason":"Halt."}';;
esac
