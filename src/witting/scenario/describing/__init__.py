"""Free text to an object's truth."""

import json
import logging
from functools import cache
from typing import Any

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.spelling import suggesting
from witting.minds.thinker.asking import ModelError, Prompt, call, fields, label_of
from witting.minds.thinker.settings import Model
from witting.minds.thinker.text import defused, json_object, one_line
from witting.scenario.describing import meanings
from witting.scenario.describing.lexicon import PROPERTIES
from witting.scenario.describing.objects import ObjectTruth, truth_of
from witting.scenario.describing.reading import read

LONGEST_DESCRIPTION = 500
_INSTRUCTIONS = """\
Say what is plainly true of the object in quotes, as JSON. "light" means that it shines, "shelter" that one \
can hide in it, and "social" that it is good company. What is denied, missing or imitated is false."""
_EXAMPLES = {
    "a steaming poisoned pie": ("edible", "hot", "dangerous"),
    "a lamp with no oil": (),
    "a barking puppy": ("loud", "social"),
    "a glowing cave of ice": ("cold", "light", "shelter"),
    "a cup of milk": ("drinkable",),
}


@suggesting
def describe_object(text: str, model: Model | None = None, *, embeddings: bool = True) -> ObjectTruth:
    """The truth of the object that some English words describe, as keywords for ``world.add``.

    A lexicon reads them, helped by sentence ``embeddings`` if the ``words`` extra is installed. A ``model``
    reads them instead, and if it fails the lexicon does. The result's ``reader`` says which it was.
    """
    if len(checks.word(text, "a description")) > LONGEST_DESCRIPTION:
        raise WittingError(f"a description has at most {LONGEST_DESCRIPTION} characters, not {len(text):,}")
    if not (text := one_line(text, LONGEST_DESCRIPTION)):
        raise WittingError("a description needs some words, such as 'hot sweet fruit'")
    if model is not None and not callable(model):
        raise WittingError(f"a model is a function or a ChatModel, not {brief(model)}")
    failure = ""
    if model is not None:
        try:
            truth = truth_of(text, read(text, None), _ask(model, text))
            truth.reader = f"the model {label_of(model)}"
            return truth
        except WittingError as error:
            failure = f", since the model failed: {error}"
    helper, reader = None, "the lexicon alone"
    if checks.flag(embeddings, "embeddings"):
        if isinstance(found := meanings.load(), str):
            reader += f" ({found})"
            _say_once(f"Descriptions are read by {reader}.")
        else:
            helper, reader = found, "the lexicon with sentence embeddings"
    reading = read(text, helper)
    truth = truth_of(text, reading, reading.properties)
    truth.reader = reader + failure
    return truth


@cache
def _say_once(message: str) -> None:
    logging.getLogger("witting").warning(message)


def _ask(model: Model, text: str) -> set[str]:
    """A model says only which properties hold, so whatever it says gives a bounded object."""
    examples = [
        (f'"{told}"', json.dumps({each: each in has for each in PROPERTIES}))
        for told, has in _EXAMPLES.items()
    ]
    prompt = Prompt.of(_INSTRUCTIONS, examples, f'"{defused(text, LONGEST_DESCRIPTION)}"', model)
    prompt.schema = fields(**{each: {"type": "boolean"} for each in PROPERTIES})
    given = json_object(_reply(model, prompt))
    if not given.keys() & set(PROPERTIES):
        raise WittingError(f"its reply names no property: {brief(given)}")
    return {each for each in PROPERTIES if checks.flag(given.get(each, False), each)}


def _reply(model: Model, prompt: Prompt) -> Any:
    """It asks again for as long as each failure shows how to ask better."""
    while True:
        try:
            return call(model, prompt).reply
        except ModelError as error:
            if not error.mended:
                raise
        except Exception as error:
            raise WittingError(f"it raised {type(error).__name__}") from error
