description: >
  A day in a village of twelve. Each forages from what it remembers and is told, and is wrong when the
  world has changed behind it. Ten hours in, the bakehouse catches fire, and the news goes round.
dt: 1min
ticks: 1440

space:
  places:
    square: {ambient: 9, position: [0, 0]}
    inn: {ambient: 12, position: [-22, -14]}
    cellar: {ambient: 8, position: [-36, -26]}
    cottages: {ambient: 12, position: [-40, 24]}
    well_yard: {ambient: 9, position: [8, 34]}
    bakehouse: {ambient: 11, position: [22, -12], fuel_value: 150}
    woodshed: {ambient: 11, position: [34, -22]}
    green: {ambient: 8, position: [58, 26]}
    lane: {ambient: 8, position: [4, -62]}
    orchard: {ambient: 8, position: [66, -74]}
    meadow: {ambient: 7, position: [132, -10]}
    ford: {ambient: 6, position: [122, 84]}
    wood_edge: {ambient: 7, position: [-58, -122]}
    deep_wood: {ambient: 6, position: [-146, -160]}
    hill: {ambient: 5, position: [-138, -30]}
  links:
    - {between: [square, inn], light: 0.2, sound: 0.5, length: 26}
    - {between: [inn, cellar], sound: 0.04, length: 18}
    - {between: [square, cottages], light: 0.2, sound: 0.3, length: 47}
    - {between: [square, well_yard], light: 0.8, sound: 0.7, length: 35}
    - {between: [cottages, well_yard], light: 0.2, sound: 0.3, length: 49}
    - {between: [square, bakehouse], light: 0.3, sound: 0.45, length: 25}
    - {between: [well_yard, bakehouse], light: 0.2, sound: 0.2, length: 48}
    - {between: [bakehouse, woodshed], light: 0.7, sound: 0.8, length: 16}
    - {between: [woodshed, orchard], light: 0.1, sound: 0.2, length: 61}
    - {between: [square, green], light: 0.5, sound: 0.4, length: 64}
    - {between: [well_yard, green], light: 0.5, sound: 0.4, length: 51}
    - {between: [square, lane], light: 0.2, sound: 0.2, length: 62}
    - {between: [lane, orchard], light: 0.2, sound: 0.2, length: 63}
    - {between: [orchard, meadow], light: 0.2, sound: 0.1, length: 92}
    - {between: [green, meadow], light: 0.2, sound: 0.1, length: 82}
    - {between: [green, ford], light: 0.04, sound: 0.08, length: 86}
    - {between: [meadow, ford], light: 0.3, sound: 0.2, length: 95}
    - {between: [lane, wood_edge], light: 0.1, sound: 0.1, length: 86}
    - {between: [wood_edge, deep_wood], light: 0.02, sound: 0.04, length: 96}
    - {between: [deep_wood, hill], light: 0.02, sound: 0.04, length: 130}
    - {between: [cottages, hill], light: 0.1, sound: 0.04, length: 112}

types:
  villager:
    tags: [villager]
    faction: village
    speed: 1
    mind: {villager: {rest_time: 1h}}
    gossip: {interval: 2min, topics: {danger: 20, food_value: 1, water_level: 0.5, location: 0.3}}
  bush: {tags: [bush], food_value: 12, regrows_to: 18, regrow_every: 1800}

cast:
  well: {at: well_yard, tags: [well], water_level: 120, regrows_to: 120, regrow_every: 300}
  brook: {at: ford, tags: [brook], water_level: 60, regrows_to: 60, regrow_every: 120}
  campfire: {at: green, tags: [fire], fuel_value: 100000, temperature: 600, burning: true}
  hearth: {at: inn, tags: [fire], fuel_value: 100000, temperature: 600, burning: true}
  oven: {at: bakehouse, tags: [fire], fuel_value: 700, temperature: 600, burning: true}
  kindling: {at: bakehouse, fuel_value: 40}
  logs: {at: woodshed, fuel_value: 90}
  loaves: {at: bakehouse, food_value: 40, regrows_to: 40, regrow_every: 900}
  pantry: {at: inn, tags: [cupboard], closed: false}
  bread: {at: pantry, food_value: 20}
  strongbox: {at: cellar, tags: [chest], closed: true, locked: true}
  cheese: {at: strongbox, food_value: 30}
  hedge_bush: {type: bush, at: lane, food_value: 8}
  plum_bush: {type: bush, at: orchard, food_value: 18}
  currant_bush: {type: bush, at: orchard}
  rose_bush: {type: bush, at: meadow}
  bramble_bush: {type: bush, at: wood_edge, food_value: 18}
  hazel_bush: {type: bush, at: deep_wood, food_value: 18}
  bilberry_bush: {type: bush, at: hill}

  kira: {type: villager, at: cottages, body: {hunger: 0.5, thirst: 0.1}, knows: {hazel_bush: {location: deep_wood, food_value: 18}}}
  aldous: {type: villager, at: inn, body: {hunger: 0.1, thirst: 0.4}, mind: {villager: {rest_time: 2h}}}
  berit: {type: villager, at: inn, body: {hunger: 0.35, thirst: 0.2}}
  corin: {type: villager, at: bakehouse, body: {hunger: 0.2, thirst: 0.45}, mind: {villager: {rest_time: 8h}}}
  dunya: {type: villager, at: cottages, body: {hunger: 0.4, thirst: 0.35}}
  edric: {type: villager, at: woodshed, body: {hunger: 0.05, thirst: 0.15}}
  fenna: {type: villager, at: orchard, body: {hunger: 0.25, thirst: 0.3, cold: 0.3}}
  garth: {type: villager, at: green, body: {hunger: 0.45, thirst: 0.05}, speed: 0.6}
  hilde: {type: villager, at: well_yard, body: {hunger: 0.3, thirst: 0.5}}
  ivo: {type: villager, at: hill, body: {hunger: 0.15, thirst: 0.25, cold: 0.4}, mind: {villager: {rest_time: 15min}}}
  jorun: {type: villager, at: meadow, body: {hunger: 0.1, thirst: 0, cold: 0.2}}
  lasse: {type: villager, at: square, body: {hunger: 0, thirst: 0.3}, speed: 1.4}

factions:
  village:
    knows:
      well: {location: well_yard, water_level: 120}
      plum_bush: {location: orchard, food_value: 18}
      bramble_bush: {location: wood_edge, food_value: 18}

script:
  - {time: 0, enable: {system: fire}}
  - {time: 0, enable: {system: conduction}}
  - {time: 2h, set: {name: pantry, closed: true}}
  - {time: 7h, remove: {name: bramble_bush}}
  - {time: 10h, set: {name: bakehouse, temperature: 260}}
  - {time: 10h 5min, remove: {name: loaves}}

learning:  # A whole day at the worst of one need costs 8.64.
  reward:
    - {level: hunger, gives: -0.0001}
    - {level: thirst, gives: -0.0001}
    - {level: cold, gives: -0.0001}
