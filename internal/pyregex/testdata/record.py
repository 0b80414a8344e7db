"""Records Python 3.13's answers: python3 record.py [COUNT [SEED]] > answers.jsonl"""

import json
import random
import re
import sys
import warnings

CHOSEN = r"""
\w+ \W+ \d+ \D \s+ \S+ \b \B \b\w \bab\b (?a)\w+ (?a)\d (?a)\s (?a)\b (?a:\w)\w (?a)x(?u:\w)
b$ $ (?m)$ (?m)^ ^a b\Z \Aa . (?s). (?P<n>a)(b) (?P<n>.)(?P=n) (?i)([akß])\1 (a)?(?(1)b|c)
(?P<n>a)?(?(n)b) a{,2} a{,} a{} a{x} a{1 a*+a a++b (?>a|ab)c (?:a|ab){2}+ [a-z-[x]] [[:alpha:]]
[]a] [^]a] [a\-z] [\w-] [^\W\d] [\s\S] [^\s\S] [\b] \U0001f600 \u00e9 \x41 \101 \0 \08 [\1]
\N{SNOWMAN} \N{nope} (?i)k (?i)s (?i)i (?i)[a-z]+ (?i)[^k] (?ai)k (?i)ß (?i)σ (?i:a)b (?i)a(?-i:b)
(?x)a#c (?<=a)b (?<!a|b)c (?<=(.){2})c |a a*? a* (a|)+ (a*)* (?#c)a a(?#c)* \ud800 (?!) \<a\> \_
\p{L} \z \h \G \k<a> \e \8 \400 \x4 \U00110000 (?<n>a) (?<=a+) (?<=a|bc) a** a{2,1} * ^* ( ) [ [z-a]
[\w-a] a(?i) (?L)a (?au)a (?a)(?u) (?-i) (?i-i:a) (?P<1>a) (?P<a>a)(?P<a>b) (?P=x) (a\1) (?(2)a)
(?(0)a) (a)(?(1)a|b|c) (?<=(a)\1) a{4294967295} a{4294967294} (?P (?# s(x)?
""".split()  # noqa: SIM905
TEXTS = ["", "ab aab\nabc AB\n", "é٣²e\u0301_‿\x1c\x85 x]:", "kK\u212asſiİıßẞσςΣ☃😀\0"]
ATOMS = r"a a b b c A k é \n . \w \W \d \s \S [ab] [^a] [a-c] [\W\d] ab".split()  # noqa: SIM905
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
OPENERS = ["(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?s:"]
COUNTS = ["*", "+", "?", "{2}", "{,2}", "{1,}", "*?", "+?", "??", "*+", "++", "?+"]
SCRAPS = [*"ab12()[]{}?*+|^$-,:<>=!#Pix \n", "(?", "(?", "(?P<", r"\\", r"\1", r"\w"]


def grown(rng: random.Random, depth: int) -> str:
    """Returns a pattern that is most likely valid."""
    out = ""
    for _ in range(rng.randint(1, 3)):
        roll = rng.random()
        if roll < 0.12:
            out += rng.choice(ANCHORS)
            continue
        if roll < 0.4 and depth:
            out += rng.choice(OPENERS) + grown(rng, depth - 1) + ")"
        elif roll < 0.46 and ")" in out:
            out += rng.choice([r"\1", "(?(1)a|b)"])
        else:
            out += rng.choice(ATOMS)
        if rng.random() < 0.35:
            out += rng.choice(COUNTS)
    return out + "|" + grown(rng, depth) if rng.random() < 0.2 else out


def record(pattern: str, flags: int, texts: list[str]) -> None:
    case: dict[str, object] = {"pattern": pattern, "flags": flags}
    try:
        compiled = re.compile(pattern, flags)
        case["matches"] = {
            text: [[*m.span(), *m.groups("")] for m in compiled.finditer(text)]
            for text in texts
        }
    except re.error as error:
        at = "" if error.pos is None else f" at position {error.pos}"
        case["error"] = error.msg + at
    except (ValueError, OverflowError) as error:
        case["error"] = str(error)
    except SystemError:  # a fault of Python's own, with groups in possessive repeats
        return
    print(json.dumps(case, ensure_ascii=False, separators=(",", ":")))


def main(count: int = 300, seed: int = 1) -> None:
    warnings.simplefilter("ignore")
    rng = random.Random(seed)
    for pattern in CHOSEN:
        record(pattern, 0, TEXTS)
    for _ in range(count):
        flags = rng.choice([0, 0, 0, re.IGNORECASE, re.MULTILINE, re.ASCII, re.VERBOSE])
        texts = ["".join(rng.choices("aaabbcAK1é \n", k=k)) for k in (3, 8)]
        record(grown(rng, 2), flags, texts)
        record("".join(rng.choices(SCRAPS, k=rng.randint(1, 7))), flags, texts[:1])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
