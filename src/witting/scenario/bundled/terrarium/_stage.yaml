# What the demos share: the terrarium's types, an empty room, and a creature that has no slow thought.
extends: terrarium
ticks: 120
space:
  ways: 4
  text: |
    ###############
    #.............#
    #.............#
    #.........##..#
    #.............#
    #.............#
    #..##.........#
    #.............#
    ###############
cast:
  creature: {at: [2, 4], thinker: null, body: {hunger: 0, thirst: {level: 0, drift: 0}, comfort: 0.8}}
  user: null
  pond: null
  nest: null
  thorns: null
  berries: null
  hot_fruit: null
  toadstool: null
  crystal: null
  ball: null
  plush: null
script: []
