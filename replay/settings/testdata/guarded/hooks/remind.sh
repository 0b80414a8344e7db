#!/bin/sh
if grep -q "print("; then echo '{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"Use the logger, not print."}}'; fi
