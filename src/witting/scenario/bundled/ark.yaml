description: >
  Four pipkins on a ship of three decks. They follow smells, call lifts, advise one another, and learn
  what each thing does to their drives. Carry things to them, tickle them, and tell them to "push toy".
dt: 0.2s
ticks: 3000

space:
  rooms:
    garden: {deck: 0, width: 11}
    hold: {deck: 0, width: 12}
    engine room: {deck: 0, width: 9, temperature: 33, ambient: 33}
    galley: {deck: 1, width: 9, left: 2}
    hall: {deck: 1, width: 12}
    playroom: {deck: 1, width: 9}
    nursery: {deck: 2, width: 7, left: 4}
    cabin: {deck: 2, width: 12}
    bridge: {deck: 2, width: 7}
  links:
    - between: [garden, hold]
    - between: [galley, hall]
    - between: [hall, playroom]
    - between: [nursery, cabin]
  doors:
    - between: [hold, engine room]
    - between: [cabin, bridge]
  lifts:
    lift: {stops: [hall, hold, cabin], x: 6}

channels:
  food_smell: &smell {by: diffusion, rate: 0.2, loss: 0.02}
  fruit_smell: *smell
  seed_smell: *smell
  dispenser_smell: *smell
  machinery_smell: *smell
  egg_smell: *smell
  pipkin_smell: *smell
  home_smell: *smell

types:
  pipkin: &pipkin
    tags: [pipkin]
    mind: {brain: {}}
    emissions: {pipkin_smell: 0.03}
    responses:
      approach: {changes: {loneliness: -0.2}}
      push: {changes: {sex_drive: -0.3, loneliness: -0.1}, inflicts: {loneliness: -0.1}}
      hit: {inflicts: {pain: 0.3}}
  ball:
    tags: [toy, ball]
    responses:
      push: {changes: {boredom: -0.3}}
      hit: {changes: {boredom: -0.15}}
      get: {}

cast:
  pip: {type: pipkin, at: [hall, 2], mind: {brain: {sex: female}}, body: {hunger_protein: 0.8}}
  moss: {type: pipkin, at: [cabin, 10], mind: {brain: {sex: male}}, body: {hunger_carbohydrate: 0.8}}
  tansy: {type: pipkin, at: [hold, 9], mind: {brain: {sex: female}}, body: {boredom: 0.7}}
  # A baby knows nothing of lifts and doors until it has dreamt as a child.
  sprout: {type: pipkin, at: [playroom, 3], speed: 1.1, mind: {brain: {age: 0, sex: male}}}
  hand: {at: [hall, 10], tags: [hand]}

  apple tree:
    at: [garden, 2]
    tags: [fruit, tree]
    food_value: 4
    regrows_to: 4
    regrow_every: 40
    emissions: {fruit_smell: 0.2}
    responses:
      eat: {changes: {hunger_protein: -0.4}, takes: 1}
  toadstool:
    at: [garden, 5.5]
    tags: [weed]
    responses:
      eat: {changes: {pain: 0.4, toxin: 0.15}}
  sunflower:
    at: [garden, 8.5]
    tags: [seed]
    food_value: 3
    regrows_to: 3
    regrow_every: 60
    emissions: {seed_smell: 0.2}
    responses:
      eat: {changes: {hunger_fat: -0.4}, takes: 1}
  bread bin:
    at: [hold, 9.5]
    tags: [food, bin]
    food_value: 3
    regrows_to: 3
    regrow_every: 60
    emissions: {food_smell: 0.1}
    responses:
      eat: {changes: {hunger_carbohydrate: -0.3, starch: 0.1}, takes: 1}
  cheese machine:
    at: [galley, 2]
    tags: [dispenser]
    emissions: {dispenser_smell: 0.2}
    responses:
      push:
        sound: food
        makes:
          at: [galley, 4]
          tags: [food, cheese]
          emissions: {food_smell: 0.1}
          responses:
            eat: {changes: {hunger_carbohydrate: -0.4}, used_up: true}
  tonic:
    at: [galley, 7]
    tags: [potion]
    responses:
      eat: {changes: {antidote: 0.5, pain: -0.2}}
      get: {}

  red ball: {type: ball, at: [hold, 2]}
  blue ball: {type: ball, at: [cabin, 8.5]}
  drum:
    at: [playroom, 6.5]
    tags: [toy, drum]
    responses:
      push: {changes: {boredom: -0.25}, sound: toy}
      hit: {changes: {boredom: -0.4, anger: -0.2}, sound: toy}
  engine:
    at: [engine room, 6]
    tags: [machinery]
    emissions: {machinery_smell: 0.2}
    responses:
      push: {changes: {pain: 0.3}}
      pull: {changes: {boredom: -0.5}, sound: machinery}
  telescope:
    at: [bridge, 3]
    tags: [gadget, telescope]
    responses:
      push: {changes: {boredom: -0.4}}
  wheel:
    at: [bridge, 5.5]
    tags: [gadget, wheel]
    responses:
      pull: {changes: {boredom: -0.2}}

  hammock:
    at: [cabin, 2]
    tags: [home]
    emissions: {home_smell: 0.2}
    responses:
      approach: {changes: {homesickness: -0.4}}
  egg:
    at: [nursery, 4.5]
    tags: [egg]
    emissions: {egg_smell: 0.1}
    responses:
      push: {changes: {loneliness: -0.1}}
      get: {}
  incubator:
    at: [nursery, 1.5]
    tags: [incubator]
    responses:
      pull:
        recharge: 5min
        most: 2
        makes: {<<: *pipkin, speed: 1.1, mind: {brain: {age: 0}}}

expect:
  - {metric: used, at_least: 50}
  - {metric: characters, at_least: 4}

learning:  # A pipkin pays for each second of hunger, boredom and pain.
  agents: [pipkin]
  ticks_per_action: 5
  kinds: [food, fruit, seed, weed, dispenser, toy, pipkin, lift, button, door]
  each: 1
  reward:
    - {level: hunger_protein, gives: -0.05}
    - {level: hunger_carbohydrate, gives: -0.05}
    - {level: hunger_fat, gives: -0.05}
    - {level: boredom, gives: -0.05}
    - {level: pain, gives: -0.2}
