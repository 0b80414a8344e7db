# Its condition reads the whole transcript, which is wasted once its one fire is used.
version: 1
hooks:
  - {name: once, kind: gate, events: Stop, max_fires: 1, message: Once., skip_if: [touched_file: "*.nothing"]}
