#!/bin/sh
if grep -q close.py; then echo "formatter not found" >&2; exit 1; fi
