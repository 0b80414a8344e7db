"""Records Python 3.13's answers: python3 record.py > answers.json"""

import json
import random

rng = random.Random(1)
SCALARS = ["null", "true", "false", "-0", "-0.0", "1e999", "-1e999", "1e16", "9" * 30]
CHARS = [*"a<é😀'\x7f\xa0\u200b", *(f"\\{c}" for c in '"\\/bfnrt'), r"\ud83d\ude00"]


def source(depth: int) -> str:
    kind = rng.randrange(5 if depth else 3)
    size = range(rng.randrange(4))
    if kind == 0:
        return rng.choice(SCALARS)
    if kind == 1:
        return f"{rng.randint(-99, 99)}.{rng.randint(0, 99)}E{rng.randint(-8, 18)}"
    if kind == 2:
        return '"' + "".join(rng.choice(CHARS) for _ in size) + '"'
    if kind == 3:
        return "[" + ",".join(source(depth - 1) for _ in size) + " ]"
    keys = [rng.choice(["b", "a", r"\u0061", ""]) for _ in size]
    return "{ " + ",\n".join(f'"{key}" :{source(depth - 1)}' for key in keys) + "}"


sources = [source(2) for _ in range(400)]
cases = [[s, json.dumps(json.loads(s)), str(json.loads(s))] for s in sources]
print("[" + ",\n".join(map(json.dumps, cases)) + "]")
