# The genome that a Brain has unless it is given another. Levels run from 0 to 1, and gains are per second.

categories:
  self:
  hand:
  door:
  seed:
  plant:
  weed:
  leaf:
  flower:
  fruit:
  manky:
  detritus:
  food:
  button:
  bug:
  pest:
  critter:
  beast:
  nest:
  animal_egg:
  weather:
  bad:
  toy:
  incubator:
  dispenser:
  tool: {pick: random}
  potion:
  elevator: {tags: [lift]}
  teleporter:
  machinery: {pick: random}
  egg:
  home:
  grumble_home:
  tinker_home:
  gadget: {pick: random}
  portal:
  vehicle:
  pipkin:
  grumble:
  tinker:
  spare:

verbs:
  look: {script: look}
  push:
  pull:
  deactivate:
  approach: {script: approach}
  retreat: {script: retreat, changes: {fear: -0.2, crowdedness: -0.2}}
  get: {script: get}
  drop: {script: drop}
  express: {script: express, changes: {anger: -0.2}}
  rest: {script: rest, changes: {tiredness: -0.15}}
  left: {script: left}
  right: {script: right}
  eat: {script: take}
  hit: {changes: {anger: -0.1}}

drives:
  pain: {half_life: 5s}
  hunger_protein: {level: 0.2}
  hunger_carbohydrate: {level: 0.4}
  hunger_fat: {level: 0.1}
  coldness:
  hotness:
  tiredness:
  sleepiness:
  loneliness:
  crowdedness:
  fear: {half_life: 10s}
  boredom: {level: 0.2}
  anger: {half_life: 20s}
  sex_drive: {half_life: 30s}
  homesickness:
  up:
  down:
  out:
  in:
  wait:

chemicals:
  energy: {level: 1, half_life: 30s}
  starch:
  adrenaline: {half_life: 20s}
  chill: {half_life: 10s}
  flush: {half_life: 10s}
  crowding: {half_life: 5s}
  toxin: {half_life: 2min}
  antidote: {half_life: 1min}
  reward:
  punishment:

reactions:
  digestion: {takes: {starch: 1, hunger_carbohydrate: 1}, gives: {energy: 1}, half_life: 10s}
  fright: {takes: {adrenaline: 2}, gives: {fear: 1, anger: 1}, half_life: 2s}
  cure: {takes: {toxin: 1, antidote: 1}, half_life: 2s}

emitters:
  # Hunger comes with time, and faster with walking.
  need_carbohydrate: {chemical: hunger_carbohydrate, gain: 0.0015}
  need_protein: {chemical: hunger_protein, gain: 0.001}
  need_fat: {chemical: hunger_fat, gain: 0.0007}
  burn_carbohydrate: {signal: activity, chemical: hunger_carbohydrate, gain: 0.002}
  burn_protein: {signal: activity, chemical: hunger_protein, gain: 0.001}
  burn_fat: {signal: activity, chemical: hunger_fat, gain: 0.0007}
  # Any one kind of food keeps up its energy.
  live_on_carbohydrate: {signal: hunger_carbohydrate, below: true, threshold: 0.95, digital: true, chemical: energy, gain: 0.02}
  live_on_protein: {signal: hunger_protein, below: true, threshold: 0.95, digital: true, chemical: energy, gain: 0.02}
  live_on_fat: {signal: hunger_fat, below: true, threshold: 0.95, digital: true, chemical: energy, gain: 0.02}

  tire: {signal: activity, chemical: tiredness, gain: 0.003}
  grow_sleepy: {chemical: sleepiness, gain: 0.002}
  sleep_off: {signal: asleep, chemical: sleepiness, gain: -0.03}
  recover: {signal: asleep, chemical: tiredness, gain: -0.03}
  grow_bored: {chemical: boredom, gain: 0.004}
  miss_home: {chemical: homesickness, gain: 0.001}
  grow_lonely: {chemical: loneliness, gain: 0.002}
  keep_company: {signal: company, digital: true, chemical: loneliness, gain: -0.1}
  jostle: {signal: company, threshold: 0.25, chemical: crowding, gain: 0.2}
  attraction: {signal: mate, chemical: sex_drive, gain: 0.01, stage: adult}
  shock: {signal: pain, threshold: 0.1, chemical: adrenaline, gain: 0.3}
  ache: {signal: toxin, threshold: 0.2, chemical: pain, gain: 0.1}
  # A temperature of 0 is 0 degrees, and 1 is 40.
  shiver: {signal: temperature, below: true, threshold: 0.35, chemical: chill, gain: 0.2}
  sweat: {signal: temperature, threshold: 0.7, chemical: flush, gain: 0.2}

receptors:
  feel_cold: {chemical: chill, sets: coldness}
  feel_hot: {chemical: flush, sets: hotness}
  feel_crowded: {chemical: crowding, sets: crowdedness}
  doze: {chemical: sleepiness, threshold: 0.3, digital: true, sets: sleep, gain: 0.5}
  collapse: {chemical: sleepiness, threshold: 0.95, digital: true, sets: sleep}
  rouse: {chemical: sleepiness, below: true, threshold: 0.05, digital: true, sets: wake}
  startle: {chemical: pain, threshold: 0.3, digital: true, sets: wake}
  starve: {chemical: energy, below: true, threshold: 0.05, digital: true, sets: death}
  succumb: {chemical: toxin, threshold: 0.95, digital: true, sets: death}

stages: {baby: 0, child: 2min, adult: 10min}

instincts:
  baby:
    eat food: {hunger_carbohydrate: -0.4}
    eat fruit: {hunger_protein: -0.4}
    eat seed: {hunger_fat: -0.4}
    push toy: {boredom: -0.3}
    rest: {tiredness: -0.15, sleepiness: -0.15, wait: -1}
    express: {anger: -0.2}
    approach pipkin: {loneliness: -0.2}
    retreat pipkin: {crowdedness: -0.2}
    retreat grumble: {fear: -0.2}
    retreat beast: {fear: -0.2}
  child:
    # What only brings a thing has half the strength of what is then done to that thing.
    push dispenser: {hunger_carbohydrate: -0.2}
    push button: {up: -0.5, down: -0.5}
    pull elevator: {up: -1}
    push elevator: {down: -1}
    push door: {in: -1, out: -1}
    approach home: {homesickness: -0.4}
  adult:
    push pipkin: {sex_drive: -0.3}
