#!/bin/sh
if grep -q "my password"; then echo "That prompt holds a secret." >&2; exit 2; fi
echo "House rule: amounts are integers."
