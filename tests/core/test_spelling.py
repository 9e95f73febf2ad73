import pytest

import witting as w


@pytest.mark.parametrize(
    ("function", "misspelt", "meant"),
    [
        ("load_scenario", "sead", "seed"),
        ("audit", "second", "seconds"),
        ("describe_object", "modle", "model"),
        ("sweep", "tick", "ticks"),
        ("accuracy", "amongst", "among"),
        ("believers", "valu", "value"),
    ],
)
def test_a_function_suggests_the_keyword_that_was_meant(function, misspelt, meant):
    with pytest.raises(w.WittingError, match=f"did you mean '{meant}'"):
        getattr(w, function)("village", **{misspelt: 1})
