description: >
  Slow thought against fast instinct. A thought talks the creature into a look at a dull ball. Later, another
  tells it to rest, but by then it is starving, and instinct overrules the thought.
extends: _stage.yaml
ticks: 80
cast:
  creature:
    knows:
      ball: {location: [6, 2]}
      "kind:ball": {familiarity: 0.9}
      "kind:berries": {familiarity: 1}
  ball: {type: ball, at: [6, 2]}
  berries: {type: berries, at: [8, 4]}
script:  # Its thoughts are scripted here, so that the scene is always the same.
  - {time: 3s, advise: {name: creature, directive: inspect, target: ball}}
  - {time: 14s, advise: {name: creature, directive: rest}}
  - {time: 22s, set: {name: creature, body: {hunger: 0.95}}}
expect:
  - {time: 13s, metric: inspected, at_least: 1}
  - {metric: thought_vs_instinct, at_least: 1}
  - {metric: vetoed, at_least: 1}
  - {metric: food_eaten, at_least: 1}
