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


def test_a_handle_given_for_a_name_is_told_apart_from_a_misspelling():
    world = w.World(w.Grid.from_text("..."))
    ann = world.add("ann", at=(0, 0), senses=[w.Sight()])
    for call in (world.why, world.remove, ann.knows, lambda who: world.place(who, (1, 0))):
        with pytest.raises(w.WittingError, match=r"give its \.name, which is 'ann'"):
            call(ann)


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        *[(slip, "did you mean 'range'") for slip in ("rnage", "RANGE", "arnge", "ange")],
        ("angle", "choose from range, fov"),
    ],
)
def test_a_slip_gets_a_suggestion_and_another_word_gets_the_choices(written, answer):
    with pytest.raises(w.SettingError, match=answer):
        w.Sight(**{written: 1})
