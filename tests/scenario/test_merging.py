import pytest

from witting import WittingError
from witting.scenario.merging import merged, overridden


def test_mappings_merge_at_every_depth_and_other_values_replace():
    base = {"tags": ["a"], "senses": {"sight": {"range": 8, "fov": 90}}}
    over = {"tags": ["b"], "senses": {"sight": {"range": 3}, "hearing": {}}}
    assert merged(base, over) == {"tags": ["b"], "senses": {"sight": {"range": 3, "fov": 90}, "hearing": {}}}
    assert base["senses"] == {"sight": {"range": 8, "fov": 90}}


def test_settings_merge_into_senses_given_by_name():
    result = merged({"senses": ["sight", "hearing"]}, {"senses": {"sight": {"range": 3}}})
    assert result == {"senses": {"sight": {"range": 3}, "hearing": {}}}


def test_a_different_mind_replaces_and_the_same_one_merges():
    base = {"mind": {"wander": {"a": 1}}}
    assert merged(base, {"mind": {"villager": {}}}) == {"mind": {"villager": {}}}
    assert merged(base, {"mind": {"wander": {"b": 2}}}) == {"mind": {"wander": {"a": 1, "b": 2}}}


def test_an_override_changes_one_value_even_where_an_alias_shares_it():
    shared = {"at": [1, 2]}
    data, keys = overridden({"cast": {"ann": shared, 7: shared}}, "cast.7.at.0", 5)
    assert data == {"cast": {"ann": {"at": [1, 2]}, 7: {"at": [5, 2]}}}
    assert keys == ("cast", 7, "at", 0)


def test_an_override_reaches_into_a_mind_given_by_name():
    data, _ = overridden({"cast": {"ann": {"mind": "wander"}}}, "cast.ann.mind.wander.call_every", 5)
    assert data["cast"]["ann"]["mind"] == {"wander": {"call_every": 5}}


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("cast.anne.speed", "unknown cast member 'anne'; did you mean 'ann'"),
        ("script.1.time", "unknown index '1'"),
        ("dt.x", "dt is 0.1, which has no 'x' inside it"),
        ("cast..speed", "words joined by dots"),
    ],
)
def test_an_override_that_leads_nowhere_is_refused(path, message):
    with pytest.raises(WittingError, match=message):
        overridden({"dt": 0.1, "cast": {"ann": {}}, "script": [{}]}, path, 1)
