"""The options that name a language model."""

import sys
from dataclasses import dataclass
from typing import Annotated

import typer

from witting.cli.terminal import say
from witting.core.errors import SettingError, WittingError
from witting.minds.thinker.settings import Budget
from witting.world.world import World

ModelUrl = Annotated[
    str | None,
    typer.Option(
        "--model-url",
        metavar="URL",
        help="An OpenAI-compatible server for Thinkers to ask. A key goes in WITTING_API_KEY.",
    ),
]
ModelName = Annotated[
    str | None, typer.Option("--model", metavar="NAME", help="The model, as that server knows it.")
]
WaitForModel = Annotated[
    bool, typer.Option("--wait-for-model", help="Have each tick wait for its replies, as a study needs.")
]
ModelCalls = Annotated[
    int | None, typer.Option("--model-calls", metavar="N", min=0, help="The most calls. Default: no limit.")
]


@dataclass(frozen=True)
class Models:
    """What the user asked for. With no ``url``, no server is contacted."""

    url: str | None = None
    name: str | None = None
    wait: bool = False
    calls: int | None = None

    def __post_init__(self) -> None:
        if self.url is None and self.name is not None:
            raise WittingError("--model needs --model-url, as in --model-url http://localhost:11434/v1")

    def connect(self, world: World) -> World:
        if self == Models():
            return world
        from witting.minds.thinker.chat import ChatModel

        given = {"url": self.url} | ({} if self.name is None else {"name": self.name})
        try:
            model = None if self.url is None else ChatModel.of(given)
        except SettingError as error:
            option = "--model-url" if error.path == ("url",) else "--model"
            raise WittingError(f"{option} {str(error).split(' ', 2)[2]}") from None
        budget = None if self.calls is None else Budget(most_calls=self.calls)
        world.use_model(model, wait=self.wait, budget=budget)
        return world

    def remark_on(self, world: World) -> None:
        """After a run, say so if the model that was named had no part in it."""
        if self.url is None or (measures := world.metrics()).get("thoughts_valid"):
            return
        if "model_calls" not in measures:
            say("No character here has a Thinker, so the model was not asked.", sys.stderr)
        elif not self.wait:
            say("No reply came in time; with --wait-for-model, each tick waits for its own.", sys.stderr)
