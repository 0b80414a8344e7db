# No transcript holds a Notification, so this hook never runs.
version: 1
hooks:
  - {name: deaf, kind: hook, events: Notification, message: Never seen.}
