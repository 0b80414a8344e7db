# A gate that parses no code and asks no model: it searches the new text of every edit.
version: 1
hooks:
  - name: matching
    kind: hook
    events: [PreToolUse]
    only_if:
      - tool: [Edit, Write, MultiEdit]
      - content: '\b(TODO|FIXME)\b'
    message: Finish it, or file it.
    max_fires: null
