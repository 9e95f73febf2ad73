description: >
  Memory against need. A toadstool smells good, and makes the creature ill. It remembers, and passes the
  toadstool by, until hunger leaves it no choice.
extends: _stage.yaml
ticks: 160
cast:
  creature: {body: {hunger: {level: 0.6, drift: 0.009}}}
  toadstool: {type: toadstool, at: [7, 4]}
expect:
  - {time: 40s, metric: food_eaten, at_least: 1, at_most: 1}
  - {metric: memory_vs_need, at_least: 1}
  - {metric: food_eaten, at_least: 2}
