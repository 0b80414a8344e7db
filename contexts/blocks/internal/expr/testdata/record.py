"""Records Python 3.13's answers: python3 record.py > answers.json

Each answer is an expression and its text, or null if Python refuses it.
"""

import json
import pprint
import random
import warnings

rng = random.Random(1)
VALUES = """0 7 -7 255 1234 -1234567 123456789012345678901234567890 True False None 0.0 -0.0 0.5 1.5 2.5 0.125 2.675
-0.004 0.999 99.95 1234.5678 -1234567.891 1e6 1e15 1e16 1e22 0.0001 0.00001234 1/3 float("inf") float("-inf")
float("nan") "" "a" "héllo" "日本語" "it's" "a\\nb" [1,"a",None] (1,) {"k":[1.0]}""".split()
PROMISED = ["", "!r", "!s", ":.0f", ":.1f", ":.2f", ":,", ":,.2f", ":.0%", ":.1%", ":<8", ":>8", "!r:>9", "!s:<9"]
SPEC_PARTS = [
    ["", "", "", "<", ">", "^", "=", "*<", "é^", "0>", "0=", "<<"],
    ["", "", "", "", "+", "-", " "],
    ["", "", "0"],
    ["", "1", "4", "8", "9", "12"],
    ["", "", "", ",", "_"],
    ["", "", ".0", ".1", ".3", ".17"],
    ["", "", "", "f", "f", "%", "d", "s", "e", "g", "x", "X", "o", "b"],
]
TEXT = ["a", "é", " ", "{{", "}}", "{", "}", "'", '"', "\\n", "\\\\", "\\'", '\\"', "\\u00e9", "#", ":", "!"]
FIELDS = ["{1}", "{ 1 + 2 }", "{'}'}", '{"{"}', "{1!=2}", "{1==1}", "{2>=1}", "{[1,2][1:]}", "{ {'a':1}['a'] }"]
FIELDS += ["{1,2}", "{(lambda x: x)(3):>3}", "{'a' if 0 else 'b'!r}", "{'\\n'.join(['a','b'])}", "{'f'}", "{5:=3}"]
WRITTEN = [
    "f'''a\n{1 +\n 2}\nb'''",
    "f'a\\\nb'",
    "f'{1 # one\n}'",
    "f'{1!r }'",
    "f'{1:}'",
    "\"f'{x}'\" + f'{1}' + '{y}'",
    "f'{1}a'.upper()",
    "[f'{i}' for i in range(3) if f'{i}' != '1']",
    "{f'{1}': f'{2}'}",
    "(lambda a=f'{1}': a)()",
    "1 if 0 else f'{2}'",
    "f'{1}'[0] + 'xy'[len(f'{1}'):]",
    "rf'\\d{1}\\{2}'",
    "sum([])",
    "sum([0.1] * 10)",
    "sum([1e100, 1.0, -1e100])",
    "sum([1, 2.5], 10)",
    "sum([x > 1 for x in [1, 2, 3]])",
    "sum([[1], [2]], [])",
    "sum(range(101), start=1)",
    "sum([float('inf'), 1.0])",
    "sum(['a'])",
    "round(2.5, None)",
    "round(1.5, 5000)",
    "round(15, -5000)",
    "round(1.7e308, -308)",
    "round(1.5, 1.0)",
]


def nested(depth: int) -> object:
    kind = rng.randrange(5) if depth else 0
    if kind == 0:
        return rng.choice([1, 1234567, 2.5, None, True, "é" * rng.randint(0, 20), "it's"])
    items = [nested(depth - 1) for _ in range(rng.randint(0, 5))]
    return items if kind < 3 else tuple(items) if kind == 3 else {"k" * (1 + 2 * i): v for i, v in enumerate(items)}


def fstring() -> str:
    quote = rng.choice(["'", '"', "'''", '"""'])
    parts = [part for part in TEXT if len(quote) == 3 or part != quote] + FIELDS
    return rng.choice(["f", "f", "F", "rf", "fR"]) + quote + "".join(rng.choices(parts, k=rng.randint(0, 4))) + quote


def answer(source: str) -> str | None:
    try:
        value = eval(source)
    except (SyntaxError, NameError, ValueError, TypeError, OverflowError):
        return None
    return value if isinstance(value, str) else pprint.pformat(value, sort_dicts=False)


warnings.simplefilter("error")
sources = WRITTEN + [f"f'{{{value}{spec}}}'" for value in VALUES for spec in PROMISED]
sources += [f"f'{{{rng.choice(VALUES)}:{''.join(rng.choice(p) for p in SPEC_PARTS)}}}'" for _ in range(1500)]
sources += [f"round({value}{digits})" for value in VALUES for digits in ["", ", 0", ", 1", ", 2", ", -1", ", -3"]]
sources += [f"round({value}, -1)" for value in [5, 15, 25, -25, 35.0]]
sources += [fstring() for _ in range(500)]
sources += [repr([nested(3)]) for _ in range(60)]
print("[" + ",\n".join(json.dumps([s, answer(s)], ensure_ascii=False) for s in dict.fromkeys(sources)) + "]")
