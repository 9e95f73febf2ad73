description: >
  Comfort against exploration. Snug in its nest, the creature grows bored until it has to roam. Out in the
  open its comfort ebbs, until it has to go home.
extends: _stage.yaml
ticks: 200
cast:
  creature: {body: {comfort: {level: 0.4, half_life: 15s}, hunger: {level: 0, drift: 0}}}
  nest: {terrain: shelter, at: [1, 1]}
expect:
  - {time: 12s, who: creature, at: [1, 1]}
  - {metric: comfort_vs_exploration, at_least: 2}
  - {metric: distance_walked, at_least: 40}
