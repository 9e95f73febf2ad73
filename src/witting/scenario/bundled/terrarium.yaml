description: >
  A small creature in a glass tank, torn between hunger and fear, curiosity and danger, home and the open.
  Walk in, talk to it and leave it things. It may come when you call, if you have earned its trust.
dt: 0.5s
ticks: 600

# Each seed makes another map, with named sites for the cast.
space:
  generate: {width: 24, height: 16, food: 2}

types:
  creature:
    tags: [creature]
    mind: {forager: {}}
    thinker: {}
  user:
    tags: [user]
    speed: 3
    label: visitor
    glyph: user
    affordances: {social_like: true, inspectable: false}
    sensory_words: {visual: [tall]}

  berries:
    label: berries
    glyph: berry_blue
    emissions: {food_smell: 0.7}
    affordances: {edible: true}
    effects: {on_consume: {hunger: -0.4, thirst: -0.05, energy: 0.05}}
    sensory_words: {visual: [blue, small], smell: [sweet]}
    food_value: 1  # Portions. There are never quite enough.
    regrow_every: 330
  hot_fruit:
    label: hot sweet fruit
    glyph: fruit_red
    emissions: {food_smell: 0.85, danger_smell: 0.15, heat: 0.7, light: 0.15}
    affordances: {edible: true}
    effects:
      on_consume: {hunger: -0.45, energy: 0.08, fear: 0.08, health: -0.03, temperature: 0.15}
      on_nearby: {fear: 0.01, temperature: 0.04}
      on_inspect: {familiarity: 0.12}
    sensory_words: {visual: [red, round], smell: [sweet, food], touch: [hot]}
    hidden: {unknown_effect_strength: 0.25}
  toadstool:  # It smells as good as the berries, and only a bite tells otherwise.
    label: toadstool
    glyph: mushroom_purple
    emissions: {food_smell: 0.8}
    affordances: {edible: true}
    effects: {on_consume: {hunger: -0.25, fear: 0.3, comfort: -0.2, health: -0.25}}
    sensory_words: {visual: [purple, spotted], smell: [earthy]}
    hidden: {unknown_effect_strength: 0.6, revealed_after: consume}
  crystal:
    label: humming crystal
    glyph: crystal_violet
    emissions: {danger_smell: 0.55, cold: 0.3, sound: 0.4, light: 0.8}
    effects: {on_nearby: {fear: 0.04}}
    sensory_words: {visual: [violet, glowing], smell: [sharp], touch: [cold]}
    hidden: {unknown_effect_strength: 0.8}
  ball:
    label: ball
    glyph: ball_yellow
    affordances: {movable: true}
    effects: {on_inspect: {familiarity: 0.2, boredom: -0.15}}
    sensory_words: {visual: [yellow, round]}
  plush:
    label: plush friend
    glyph: toy_brown
    affordances: {social_like: true}
    sensory_words: {visual: [furry], touch: [soft]}

cast:
  creature: {type: creature, at: creature_start, body: {hunger: 0.65, thirst: 0.25, comfort: 0.4}}
  user: {type: user, at: user_start}
  pond: {terrain: water, at: water, count: auto}
  nest: {terrain: shelter, at: shelter, count: auto}
  thorns: {terrain: hazard, at: hazard, count: auto, label: thorns}
  berries: {type: berries, at: food, count: auto}
  hot_fruit: {type: hot_fruit, at: risky0}
  toadstool: {type: toadstool, at: risky1}
  crystal: {type: crystal, at: curiosity0}
  ball: {type: ball, at: curiosity1}
  plush: {type: plush, at: social0}

script:
  - {time: 40s, say: {name: user, text: "Come here, little one."}}

expect:
  - {metric: mean_health, at_least: 0.3}
  - {metric: food_eaten, at_least: 2}

learning:  # The creature is paid for each second that it is fed, watered, unhurt and unafraid.
  agents: [creature]
  kinds: [berries, hot_fruit, toadstool, pond, nest, thorns, user, other]
  reward:
    - {level: health, gives: 0.2}
    - {level: hunger, gives: -0.1}
    - {level: thirst, gives: -0.1}
    - {level: fear, gives: -0.05}
