# A gate with the usual needs at a Stop: a transcript window, recent prose, the user's prompts, the once-a-turn rule and
# whether the session is waiting.
version: 1
hooks:
  - name: window
    kind: llm_gate
    events: [Stop]
    contexts: [user_messages]
    prompt: Is the work done?
    message: "{reasoning}"
