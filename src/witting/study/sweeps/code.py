"""The user's part in each run of a sweep: plugins, measures and a model, and sending them to a worker."""

import inspect
import sys
import sysconfig
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import cloudpickle

from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.core.settings import Settings
from witting.minds.thinker.settings import Budget
from witting.scenario import Scenario
from witting.study.origins import Origin
from witting.world.plugins import Plugins, name_of


class Code(NamedTuple):
    plugins: Plugins
    measures: dict[str, Callable[..., Any]]
    model: Any
    budget: Budget | None

    @classmethod
    def of(cls, plugins: Any, measures: Any, model: Any, budget: Any) -> Self:
        if model is not None and not callable(model):
            raise WittingError(f"model must be a function or a ChatModel, not {brief(model)}")
        found = Plugins(plugins)
        # A ChatModel that has been used holds its connections, and a copy does not.
        model = model.but() if isinstance(model, Settings) else model
        return cls(
            found, _read_measures(measures, found), model, None if budget is None else Budget.of(budget)
        )

    @property
    def most_calls(self) -> int | None:
        return None if self.budget is None else self.budget.most_calls

    def shared_among(self, runs: int) -> Self:
        """With one run's share of the calls. Equal shares keep a row from depending on the other runs."""
        if self.budget is None or not self.most_calls:
            return self
        if self.most_calls < runs:
            raise WittingError(
                f"the limit on model calls is for the whole sweep, and {self.most_calls:,} is less than one "
                f"for each of its {runs:,} runs"
            )
        return self._replace(budget=self.budget.but(most_calls=self.most_calls // runs))

    def describe_model(self) -> dict[str, Any] | None:
        """What about the model bears on the rows. Its address does not, and is not kept."""
        if self.model is None and self.budget is None:
            return None
        name = self.model and getattr(self.model, "name", name_of(self.model))
        return {"name": name and str(name), "budget": self.budget and self.budget.model_dump()}

    def texts(self, origin: Origin) -> dict[str, str]:
        """The source of each function, by name."""
        found = {}
        for name, function in self._functions(origin).items():
            with suppress(OSError, TypeError):  # Such as one that was typed at a prompt.
                found[name] = inspect.getsource(function)
        return found

    def _functions(self, origin: Origin) -> dict[str, Callable[..., Any]]:
        found = self.plugins.functions | self.measures | ({"(the model)": self.model} if self.model else {})
        return found if isinstance(origin, Scenario) else origin.functions | found

    def pickled_with(self, origin: Origin) -> bytes:
        """Users' functions go whole, with the globals that they use. Installed ones go by name.

        A scenario holds no function, and is left out.
        """
        functions = self._functions(origin).values()
        modules = {sys.modules.get(getattr(each, "__module__", "")) for each in functions}
        registered = cloudpickle.list_registry_pickle_by_value()
        theirs = [each for each in modules if each and _is_users(each) and each.__name__ not in registered]
        for module in theirs:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps((self, None if isinstance(origin, Scenario) else origin)))
        except Exception as error:
            raise WittingError(f"your code cannot be sent to another process: {error}") from None
        finally:
            for module in theirs:
                cloudpickle.unregister_pickle_by_value(module)


def _is_users(module: Any) -> bool:
    installed: list[Any] = [
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
        Path(__file__).parents[2],
    ]
    if getattr(module, "__spec__", None) is None:
        return True
    return module.__spec__.has_location and not any(map(Path(module.__file__).is_relative_to, installed))


def _read_measures(given: Any, plugins: Plugins) -> dict[str, Callable[..., Any]]:
    """One function or plugin's name, a list of those, or a dict that names their columns."""
    if isinstance(given, Mapping):
        pairs = [(checks.word(name, "a measure's name"), each) for name, each in given.items()]
    else:
        listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
        pairs = [(each if isinstance(each, str) else name_of(each).strip("<>"), each) for each in listed]
    found = {}
    for name, each in pairs:
        if name in found:
            raise WittingError(f"two measures are called {name}; name them, as in {{'mine': function}}")
        found[name] = each if callable(each) else plugins.find("measure", each)
    return found
