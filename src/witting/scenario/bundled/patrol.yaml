description: >
  Four guards walk their rounds in a two-storey villa, and a thief slips in at the gate. The guards pursue
  what they see, radio their squad, and search where the thief could have gone, not where he is.
dt: 0.05s
ticks: 1400

space: {file: patrol.obj}  # x runs east, z south, and the upper floor is at y = 3.2.

types:
  guard:
    tags: [guard]
    squad: watch
    speed: 2.2
    turn_rate: 240
    memory: {decay_time: {location: 30s}}
    mind: {guard: {preset: ordinary, patrol_speed: 1.2}}

cast:
  sergeant:
    type: guard
    at: [20, 3.2, 9.2]
    mind:
      guard:
        preset: persistent
        pause: 2s
        route: [[27, 3.2, 9.2], [9, 3.2, 9.2], [18, 3.2, 2], [24, 3.2, 5]]
  mara:
    type: guard
    at: [8, 0, 13]
    facing: 270
    mind: {guard: {pause: 2s, route: [[8, 0, 12], [28, 0, 12], [28, 0, 24], [8, 0, 24]]}}
  osric:
    type: guard
    at: [21, 0, 18]
    mind: {guard: {pause: 2s, route: [[28, 0, 18], [18, 0, 14.5], [18, 0, 4.5], [26, 0, 4.5]]}}
  porter:  # He is in no squad, so he knows only what he sees and hears himself.
    type: guard
    at: [33, 0, 24.5]
    facing: 90
    squad: null
    mind: {guard: {preset: weak}}

  # He keeps to this timetable until you take the keys.
  thief:
    tags: [intruder]
    at: [7, 0, 28]
    facing: 180
    speed: 4
    senses: {sight: {range: 20, fov: 200}, hearing: {}}
    memory: {decay_time: {location: 30s}}
    mind:
      itinerary:
        stops:
          - [0s, [10.2, 0, 22.9]]  # Through the gate, to crouch behind the hedge.
          - [9s, [2.8, 0, 15]]  # He makes a dash for it, and is seen from the gallery.
          - [11.5s, [2.8, 0, 5]]  # Behind the west stairs.
          - [13.5s, [32.8, 0, 2]]  # Through the house, while the guards search the yard.
          - [21s, [26, 3.2, 4.2]]  # Up the back stairs, to the study.
          - [28s, [33.5, 0, 7]]  # Down again.
          - [32s, [11.8, 0, 27]]  # Out by the east gate while the porter looks for a stone, and behind the cart.

  ledger: {tags: [loot], at: [26, 4, 3.1], height: 0.1, width: 0.4, depth: 0.3}
  cart: {at: [14, 0, 27.2], blocks_sight: true, blocks_movement: true, width: 3, depth: 1.8, height: 1.8}

script:
  - {time: 2.5s, set: {name: thief, height: 0.9}}  # He crouches.
  - {time: 9s, set: {name: thief, height: null}}
  - {time: 27s, remove: {name: ledger}}
  - {time: 32.5s, sound: {at: [27.5, 0, 19.5], loudness: 0.8, kind: clink}}

expect:
  - {time: 8s, who: sergeant, does_not_know: thief}
  - {time: 11s, who: osric, knows: thief}
  - {time: 30s, who: porter, does_not_know: thief}

learning:  # Reach the ledger in the study uncaught, in the 27 s before the script takes it away.
  ticks_per_action: 5
  kinds: [guard, loot, sound]
  reward:
    - {near: loot, within: 1.5, gives: 10, ends: true}
    - {event: caught, role: subject, gives: -5, ends: true}
    - {perceived_by: guard, gives: -0.2}
