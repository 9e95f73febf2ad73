"""The options that name a language model."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from witting.cli.terminal import say
from witting.core.errors import SettingError, WittingError
from witting.minds.thinker.settings import Budget, Model
from witting.world.world import World


@dataclass(frozen=True)
class Models:
    """What the user asked for. With no ``url``, no server is contacted."""

    url: Annotated[
        str | None,
        typer.Option(
            "--model-url",
            metavar="URL",
            help="An OpenAI-compatible server for Thinkers to ask. A key goes in WITTING_API_KEY.",
        ),
    ] = None
    name: Annotated[
        str | None, typer.Option("--model", metavar="NAME", help="The model, as that server knows it.")
    ] = None
    wait: Annotated[
        bool,
        typer.Option("--wait-for-model", help="Have each tick wait for its replies, as a sweep always does."),
    ] = False
    calls: Annotated[
        int | None,
        typer.Option(
            "--model-calls",
            metavar="N",
            min=0,
            help="The most calls in all, shared among a sweep's runs; for serve, in each world. "
            "Default: no limit.",
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.url is None and self.name is not None:
            raise WittingError("--model needs --model-url, as in --model-url http://localhost:11434/v1")
        self.model()

    def model(self) -> Model | None:
        if self.url is None:
            return None
        from witting.minds.thinker.chat import ChatModel

        try:
            return ChatModel.of({"url": self.url} | ({} if self.name is None else {"name": self.name}))
        except SettingError as error:
            option = "--model-url" if error.path == ("url",) else "--model"
            raise WittingError(f"{option} {str(error).split(' ', 2)[2]}") from None

    def budget(self) -> Budget | None:
        return None if self.calls is None else Budget(most_calls=self.calls)

    def connect(self, world: World) -> World:
        if self != Models():
            world.use_model(self.model(), wait=self.wait, budget=self.budget())
        return world

    def remark_on(self, metrics: Mapping[str, Any]) -> None:
        """After a run, say so if the model that was named had no part in it."""
        if self.url is None or metrics.get("thoughts_valid"):
            return
        if "model_calls" not in metrics:
            say("No character here has a Thinker, so the model was not asked.", sys.stderr)
        elif not self.wait:
            say("No reply came in time; with --wait-for-model, each tick waits for its own.", sys.stderr)
        elif metrics["model_calls"]:
            say("The model gave no valid reply.", sys.stderr)
