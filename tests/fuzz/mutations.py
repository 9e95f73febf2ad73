"""Ways to spoil a file: by its bytes, its words, or the values of its JSON."""

import json
import re

import witting as w

ODD_WORDS = ["0", "-1", "1", "2", "0.5", "1e-30", "255", "65536", "4294967296", "1e30", "1e400", "nan"]
ODD_WORDS += ["inf", "-inf", "true", "null", "[]", "{}", "x", "é", ".", ".."]
ODD_VALUES = [0, -1, 1, 2, 0.5, 1e-30, 255, 65536, 2**32, 10**30, 1e300, float("nan"), float("inf")]
ODD_VALUES += [True, False, None, "", "x", "1", "..", "\0", "\ud800", [], [0], [[]], [None], {}, {"": 0}]
WORD = re.compile(rb"[\w.+-]+")


def bytewise(data, rng):
    at = rng.randrange(len(data))
    return rng.choice(
        [
            data[:at],
            data[:at] + rng.randbytes(1) + data[at + 1 :],
            data[:at] + data[at + rng.randrange(1, 20) :],
            data[:at] + data[max(at - rng.randrange(200), 0) : at] + data[at:],
        ]
    )


def wordwise(data, rng):
    """Replace a word with an odd one or another of the file's, or drop or repeat a line."""
    words, lines = list(WORD.finditer(data)), data.splitlines(keepends=True)
    if not words or rng.random() < 0.15:
        at = rng.randrange(len(lines))
        return b"".join(lines[:at] + lines[at : at + 1] * rng.choice([0, 2]) + lines[at + 1 :])
    numbers = [word for word in words if word[0][-1:].isdigit()]
    word = rng.choice(numbers if numbers and rng.random() < 0.6 else words)
    other = rng.choice(ODD_WORDS).encode() if rng.random() < 0.7 else rng.choice(words)[0]
    return data[: word.start()] + other + data[word.end() :]


def valuewise(data, rng):
    """Drop a value of a JSON file, or replace it with an odd one or another of the file's."""
    tree = json.loads(data)
    if not (found := list(slots(tree))):
        return json.dumps(rng.choice(ODD_VALUES)).encode()
    (holder, key), (other, its) = rng.choice(found), rng.choice(found)
    roll = rng.random()
    if roll < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(other[its])) if roll < 0.35 else rng.choice(ODD_VALUES)
    return json.dumps(tree).encode()


def slots(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from slots(tree[key])


def _is_json(data):
    try:
        return isinstance(json.loads(data), dict | list)
    except ValueError:
        return False


def spoilt(data, rng):
    """The file with one to three faults."""
    if _is_json(data) and rng.random() < 0.8:
        for _ in range(rng.choice([1, 1, 2])):
            data = valuewise(data, rng)
        return data
    for _ in range(rng.choice([1, 1, 2, 3])):
        data = rng.choice([bytewise, wordwise, wordwise, wordwise])(data or b" ", rng)
    return data


def check_words(errors):
    """Raise a server's first error again. One that begins with a Python exception's name is a fault."""
    for words in errors:
        assert not re.match(r"[A-Z]\w*(Error|Exception): ", words), words
        raise w.WittingError(words)
