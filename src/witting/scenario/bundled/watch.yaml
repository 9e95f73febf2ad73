description: >
  Three watchers, a few lamps and a thief, in a walled yard at night. Each watcher knows only what it
  has seen, heard or been told, and the thief has usually moved on.
dt: 0.1s
ticks: 1200
lighting: {ambient: 0.1}  # Too dark to see by: a watcher needs a lamp, or to be close.

space:
  # The storehouse is at the top left, the counting room at the top right, and the stable at the bottom.
  text: |
    #######################
    #.......#......#......#
    #.##.##.#......#......#
    #.......+......+......#
    #.##....#......#......#
    #.......#......####+###
    ####+####.............#
    #.....................#
    #.................##..#
    #..##.............##..#
    #..##......#..........#
    #.....................#
    #.....................#
    #......##......#......#
    #..............#......#
    #..............#......#
    ###+######.....###+####
    #........#.....#......#
    #.#.#.#..+.....+......#
    #........#.....#......#
    #######################

types:
  watcher:
    tags: [watcher]
    speed: 1.1
    turn_rate: 140
    senses:
      sight: {range: 10, fov: 110, close_range: 4.5, min_light: 0.12, notice_time: 0.2s, doors: true}
      hearing: {range: 10}
    memory: {decay_time: {location: 40s}}  # How fast the ghosts fade.
    mind: {wander: {radius: 6}}
    gossip: {interval: 6s, topics: [location], to: anyone, loudness: 0.8}
  lamp: {tags: [lamp], light_radius: 7, salience: 0}

cast:
  mara: {type: watcher, at: [7, 7], facing: 0}
  osric: {type: watcher, at: [13, 14], facing: 200}
  wren: {type: watcher, at: [20, 7], facing: 270}

  # He prowls by himself until you take the keys.
  thief:
    tags: [intruder]
    at: [12, 7]
    speed: 2.6
    senses:
      sight: {range: 12, fov: 200, min_light: 0, doors: true}
      hearing: {range: 12}
    memory: {decay_time: {location: 40s}}
    mind: {wander: {radius: 9, call_every: 12s}}

  yard_lamp: {type: lamp, at: [11, 8], light_radius: 8}
  stable_lamp: {type: lamp, at: [4, 15], light_radius: 6}
  gate_lamp: {type: lamp, at: [19, 12], light_radius: 6}
  candle: {type: lamp, at: [20, 2], light_radius: 4}
  strongbox: {tags: [loot], at: [21, 1]}
  spices: {tags: [loot], at: [1, 1]}

script:
  - {time: 20s, sound: {at: [5, 4], loudness: 2, kind: crash}}

learning:
  ticks_per_action: 5
  kinds: [watcher, loot, sound]
  reward:
    - {near: loot, once: true, gives: 5}
    - {perceived_by: watcher, gives: -0.5}
