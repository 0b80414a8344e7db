"""Records Python 3.13's answers: python3 record_globs.py > glob_answers.json"""

import fnmatch
import json
import random

rng = random.Random(1)
TEXTS = ["", *"abz-!][^\\é/\n", "ab", "a/b", "aab", "[a", "éab", "abab"]
globs = {"[z-a!b]", "[z-a!-b]", "[z-a]", "[!z-a]", "[]", "[!]", "[]]", "{a,b}"}
for _ in range(700):
    globs.add("".join(rng.choices("aab**?[]!/é", k=rng.randint(0, 5))))
    globs.add("[" + "".join(rng.choices("abz---!!]^\\", k=rng.randint(1, 6))) + "]")
matches = {
    glob: "".join("01"[fnmatch.fnmatchcase(text, glob)] for text in TEXTS)
    for glob in sorted(globs)
}
print(json.dumps({"texts": TEXTS, "matches": matches}, indent=0))
