"""Arbitrary input for Hypothesis: any JSON, and sound JSON with a part spoiled."""

from copy import deepcopy

from hypothesis import strategies as st

# Values that get past the first checks, or that tend to break the last ones.
_NEAR_MISSES = st.sampled_from(
    [
        *("move", "ping", "guess", "match", "play", "choose", "arrange", "draw", "place", "stop"),
        *("red", "black", "white", "+", "-", "±", "B1", "W-", "B99", "own", "1x8", "", "\x00"),
        *("\ud800", "²", "٣", "{name}", "%s", 2**31, 2**63, -(2**63), 10**30, 0.5, 1e308),
    ]
)
_PLAIN = st.one_of(
    st.integers(-2, 13), _NEAR_MISSES, st.none(), st.booleans(), st.floats(), st.text(max_size=8)
)
_KEYS = st.sampled_from(["do", "type", "card", "cards", "colors", "target", "position", "value"])
JSON = st.recursive(
    _PLAIN,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_KEYS, inner, max_size=4),
    max_leaves=6,
)


@st.composite
def spoiled(draw, sound):
    """A copy of an object in which one part, at any depth, is replaced, dropped or doubled."""
    whole = within = deepcopy(sound)
    while True:
        key = draw(
            st.sampled_from(list(within) if isinstance(within, dict) else range(len(within)))
        )
        part = within[key]
        if not (part and isinstance(part, dict | list) and draw(st.integers(0, 4))):
            break
        within = part
    how = draw(st.sampled_from(["replace", "replace", "replace", "drop", "double"]))
    if how == "drop":
        del within[key]
    elif how == "double" and isinstance(within, list):
        within.insert(key, part)
    else:
        within[key] = draw(JSON)
    return whole
