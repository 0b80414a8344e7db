"""Drives an installed release of captain-hook for hooktui. Each module imports only those above it in this list.

wire      the lines that go to and from hooktui
release   the names of the release that are used, and the wrapping of them
account   what one hook did at one event
limits    the time, output and programs that a hook may have
registry  loading the hooks, and describing them
checks    watches conditions and the other steps that can skip a hook
prompts   watches prompts being built
models    answers in place of the model and the classifier
host      answers in place of the machine that the session ran on
events    decides one event
inline    runs inline tests
server    takes hooktui's requests
"""
