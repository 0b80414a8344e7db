# A gate that parses no code, and builds a prompt with the usual transcript window at every edit.
version: 1
hooks:
  - name: plain
    kind: llm_gate
    events: [PreToolUse]
    only_if:
      - tool: [Edit, Write, MultiEdit]
    prompt: Is this edit wanted?
    message: "{reasoning}"
