description: >
  Hunger against fear. The only food is a fruit too hot to go near. The creature creeps up to it and backs
  off, until it is hungry enough.
extends: _stage.yaml
cast:
  creature: {body: {hunger: {level: 0.35, drift: 0.008}}}
  hot_fruit: {type: hot_fruit, at: [8, 4]}
expect:
  - {time: 15s, metric: hunger_vs_fear, at_least: 1}
  - {time: 15s, metric: shied, at_least: 1}
  - {time: 15s, metric: mean_hunger, at_least: 0.45}
  - {metric: food_eaten, at_least: 1}
