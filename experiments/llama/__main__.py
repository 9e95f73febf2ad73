"""``scripts/models NAME``: the creature against real, small language models. Exits with 1 on a failure."""

import argparse
import sys
from collections import Counter
from functools import partial

import witting as w
from experiments.harness import Finding, table
from experiments.llama.server import serving
from experiments.thinker import chance, dilemmas, is_sensible
from witting.minds.thinker.asking import Answer, Prompt, fields

CALLS, SEEDS = 30, 3


def validity(threads: int) -> list[Finding]:
    """The bundled creature is kept alive, whatever it is told to eat, until its calls are used up."""
    world = w.load_scenario("terrarium")
    recording, thinker = world.record(), world["creature"].thinker
    world.on("thought", lambda event: print(f"{event.time:5g} s  {event}", flush=True))
    with serving("135M", threads) as model:
        world.use_model(model, wait=True, budget=w.Budget(most_calls=CALLS))
        while thinker.diagnostics.calls < CALLS and world.ticks < 50 * CALLS:
            if world["creature"].body["health"] < 0.5:
                world.set("creature", body={"health": 1})
            world.step()
    found, rebuilt = thinker.diagnostics, w.load_scenario("terrarium")
    recording.replay(rebuilt)
    longest, same = (
        max(thought.reply_tokens for thought in thinker.notebook),
        rebuilt.digest() == world.digest(),
    )
    sizes = f"prompt {found.longest_prompt}, reply {longest}"
    return [
        Finding(
            f"{model.name}'s replies are valid",
            f"{found.valid} of {CALLS}",
            "none",
            "95%",
            found.valid >= 0.95 * CALLS,
        ),
        Finding(
            "The most tokens, by the server's count",
            sizes,
            "none",
            "1,000 and 300",
            found.longest_prompt <= 1000 and longest <= 300,
        ),
        Finding("The run replays with no model", "same digest" if same else "differs", "none", "same", same),
    ]


def only_the_choice(model: w.ChatModel, prompt: Prompt) -> Answer:
    """The directive is the first thing in a reply, so leaving out the rest only saves time."""
    prompt.schema = fields(directive=prompt.schema["properties"]["directive"])
    return model(prompt)


def sense(threads: int) -> list[Finding]:
    """A report, with no bar to meet."""
    cases = [each for seed in range(SEEDS) for each in dilemmas(seed)]
    scores = {"rules": Counter(each.name for each in cases if is_sensible(each, None))}
    for size in ("135M", "360M"):
        with serving(size, threads) as model:
            chooser = partial(only_the_choice, model.but(temperature=0))
            scores[size] = Counter(each.name for each in cases if is_sensible(each, chooser))
    for name in dict.fromkeys(each.name for each in cases):
        print(f"{name}: " + ", ".join(f"{who} {right[name]} of {SEEDS}" for who, right in scores.items()))
    luck = f"{sum(map(chance, cases)):.1f} by chance"
    return [
        Finding(f"Sensible directives: {who}", f"{right.total()} of {len(cases)}", luck, "none", True)
        for who, right in scores.items()
    ]


def main() -> int:
    experiments = {"validity": validity, "sense": sense}
    parser = argparse.ArgumentParser(prog="scripts/models", description=__doc__)
    parser.add_argument("name", choices=experiments)
    parser.add_argument("--threads", type=int, default=1, metavar="N", help="for the server; default: 1")
    options = parser.parse_args()
    findings = experiments[options.name](options.threads)
    print(f"\n{table(findings)}")
    return 0 if all(finding.passed for finding in findings) else 1


sys.exit(main())
