# Gates whose cost would grow with the square of a session's length if each event read the history again.
version: 1
hooks:
  - name: untested
    kind: hook
    events: [PreToolUse, Stop]
    only_if: [touched_file: "*", read_file: "*", edited_source]
    skip_if: [ran_command: [never-run], user_said: {regexes: never said, scope: session}, used_skill: none]
    message: Run the tests.
  - {name: review, kind: llm_gate, diff: true, prompt: Review the diff., message: "{reasoning}"}
