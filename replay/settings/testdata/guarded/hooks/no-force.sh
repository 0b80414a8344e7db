#!/bin/sh
if grep -q -e "--force"; then echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No forced pushes."}}'; fi
