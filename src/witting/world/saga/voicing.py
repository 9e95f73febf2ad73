"""A language model's own way of saying a line. It is for show, and changes nothing in the world."""

import json

from witting.core.errors import WittingError
from witting.minds.thinker.asking import ModelError, Prompt, call
from witting.minds.thinker.settings import Model
from witting.minds.thinker.text import json_object, one_line
from witting.world.saga.records import Line

#: The kinds of line that a model may reword.
VOICED = ("look", "speech")
_LONGEST = 600
_INSTRUCTIONS = (
    "You give voice to a story. Say the line again in your own words, in the manner given. "
    'Keep its meaning and its names, and add no event. Reply as JSON: {"line": "..."}.'
)
_EXAMPLE = (
    json.dumps({"manner": "as Ferryman would say it", "line": "The river is high. We cannot cross."}),
    json.dumps({"line": "She is too full tonight, the river. We stay on this bank."}),
)
_SCHEMA = {
    "type": "object",
    "properties": {"line": {"type": "string"}},
    "required": ["line"],
    "additionalProperties": False,
}


def voice(model: Model, line: Line) -> Line:
    """The line as the model has it. A failure, or a reply that is no line, raises ``ModelError``."""
    if line.kind not in VOICED:
        return line
    voices = " and ".join(dict.fromkeys(voice for voice, _ in line.phrases if voice))
    manner = f"as {line.label} would say it" if line.kind == "speech" else f"as the {voices} would see it"
    prompt = Prompt.of(_INSTRUCTIONS, [_EXAMPLE], json.dumps({"manner": manner, "line": line.text}), model)
    prompt.schema = _SCHEMA
    reply = call(model, prompt).reply
    try:
        said = json_object(reply).get("line")
    except WittingError as error:
        raise ModelError(f"the model's reply held no line: {error}") from None
    if not (text := one_line(said, _LONGEST) if isinstance(said, str) else ""):
        raise ModelError("the model's reply held no line")
    return line._replace(text=text, phrases=())
