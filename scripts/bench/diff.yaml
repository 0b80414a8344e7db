# A gate that reads the diff at every stop.
version: 1
hooks:
  - {name: review, kind: llm_gate, diff: true, max_fires: null, prompt: Review the diff., message: "{reasoning}"}
