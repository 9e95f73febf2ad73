description: >
  You are a thief in a manor at night. The household knows only what it sees, hears, smells and is told,
  so it can be distracted, fooled and lied to. By morning the night has become a tale.
dt: 0.1s
ticks: 900
lighting: {ambient: 0.08}  # Too dark to see by: it takes a lamp, or being close.

space: {file: manor.tmx}  # The doors, the lamps and every named point are drawn in Tiled.

channels:
  scent: {decay: 0.8}

types:
  household:
    speed: 2.4
    turn_rate: 240
    senses:
      sight: {range: 10, fov: 120, close_range: 2.5}
      hearing: {range: 14}
    memory: {decay_time: {location: 40s}}
    gossip: {topics: [belief], to: anyone, interval: 1.5s, loudness: 0.3, overheard: false, loss: 0.02, give_up_after: 12}
    psyche: {motifs: [night]}
  guard:
    type: household
    tags: [guard]
    squad: watch
    speed: 2.8
    mind: {guard: {retention: 18s, max_search: 8s, reaction_delay: 0.5s, patrol_speed: 1.8}}
    psyche: {beliefs: Watch.Fact.NobodyPasses}

cast:
  porter: {type: guard, at: porch, facing: 50, mind: {guard: {retention: 8s}}}
  captain: {type: guard, at: hall, facing: 90}
  warden: {type: guard, at: warden_post, facing: 20}
  maid: {type: household, tags: [servant], at: hearth, facing: 90}

  # He knows every servant's face, so he hunts strangers whatever they wear.
  steward:
    type: household
    tags: [steward]
    at: library
    speed: 1.6
    mind: {guard: {preset: weak, hunts: stranger, route: stewards_round, pause: 4s, patrol_speed: 0.9}}
    thinker: {role: "the steward of the manor, who trusts nobody"}
    psyche: {beliefs: House.Faith.OldMaster}

  # Asleep in the shed, and there to be blamed.
  gardener: {tags: [servant], at: shed, awake: false, senses: [hearing]}

  # She is born to bark at strangers. That begging pays better is something that she has to learn.
  dog:
    tags: [dog]
    at: kennel
    facing: 180
    speed: 3
    senses: {sight: {range: 4, min_light: 0}, hearing: {}, smell: {}}
    memory: {decay_time: {location: 40s}}
    gossip: {topics: [], trust: 0}  # News means nothing to her.
    body: {hunger: {level: 0.9, drift: 0.01}}
    mind:
      brain:
        genome:
          categories: {stranger: {smell: scent}}
          verbs: {bark: {script: use}, beg: {script: approach}}
          drives: {duty: {level: 0.4}, hunger: {}}
          instincts: {adult: {bark stranger: {duty: -0.3}}}
        learning_rate: 1
        long_term: false
        curiosity: 0
        least_score: 0.004
        speak_every: null

  thief:
    tags: [intruder, stranger]
    at: [12, 20]
    facing: 270
    speed: 3.2
    senses: {sight: {range: 12, min_light: 0}, hearing: {}}
    memory: {decay_time: {location: 40s}}
    emissions: {scent: 1}
    responses:
      bark: {sound: woof}
      beg: {takes: 1, changes: {hunger: -0.6}}  # It works only while he holds out food.

  silver: {tags: [loot], at: plinth}
  livery: {tags: [clothes], at: peg}
  coin: {tags: [coin], at: thief, concealment: 1}

script:
  - {time: 0s, set_door: {at: [3, 14], open: true}}
  - {time: 0s, disable: {system: gossip}}  # Nobody chats until morning.

culture:
  emotions: {wonder: 0.5, calm: 0, alarm: -0.4, dread: -0.7}
  beliefs:
    House.Faith.OldMaster: {rhetoric: The old master still walks., motifs: [night]}
    Watch.Fact.NobodyPasses: {rhetoric: No ordinary man gets past the watch., motifs: [night]}
  triggers:
    - name: a glimpse
      when: {sees: {tag: intruder}, state: start}
      feel: dread
      remember:
        event: glimpse
        subjective_overlay: A man with a sack went by in the dark, and slipped through a door.
        motif: [night, stranger]
        salience: 0.9
      then: shaken
    - name: a noise
      when: {hears: clink, state: start}
      remember: {event: noise, subjective_overlay: A coin rang on the stones., valence: alarm, motif: [night, noise]}
    # At the breakfast bell, each recalls the night in a better mood, and has a tale to tell.
    - {when: {hears: bell}, feel: wonder, cue: [stranger, noise], retell: true}
  rules:  # What recalling does to a memory.
    - rule_id: TallerByDaylight
      trigger_motifs: [stranger]
      emotional_state_shift: [dread, wonder]
      mutation: {subjective_overlay: "Replace('A man', 'A man seven feet tall')", valence: override('wonder')}
    - rule_id: LouderByDaylight
      trigger_motifs: [noise]
      emotional_state_shift: [alarm, wonder]
      mutation: {subjective_overlay: "Replace('A coin', 'A chain')", valence: override('wonder')}
  retellings:  # What a hearer's beliefs do to a tale.
    - rule_id: TheWatchIsBlameless
      trigger_motifs: [stranger]
      required_beliefs: [Watch.Fact.NobodyPasses]
      mutation: {subjective_overlay: "Replace('with a sack', 'with six armed men')"}
    - rule_id: ItWasTheOldMaster
      trigger_motifs: [stranger]
      required_beliefs: [House.Faith.OldMaster]
      mutation: {subjective_overlay: "Replace('slipped through a door', 'walked through the wall')"}

game:
  player: thief
  goal: Steal the silver from the strongroom, and get back to the gate uncaught.
  labelled: [silver, livery]
  signs:
    - {text: cellar, at: cellar}
    - {text: library, at: library}
    - {text: strongroom, at: strongroom}
    - {text: gallery, at: gallery}
    - {text: kitchen, at: kitchen}
    - {text: hall, at: [11, 13]}
    - {text: parlour, at: parlour}
    - {text: laundry, at: [2.9, 15]}
    - {text: yard, at: yard}
    - {text: gate, at: [15, 21]}

  tips:  # One way to win. There are others.
    - {at: hedge, text: The porter guards the laundry. Walk to the ring and stay out of the pink.}
    - {when: {at: hedge, within: 2}, at: well, text: Press 1 and click the ring. A coin will draw the porter there.}
    - {when: {after: throw}, at: peg, text: Let the porter go and look. Then slip into the laundry.}
    - {when: {near: livery, within: 1.5}, text: Press 2 to wear the livery.}
    - {when: {after: wear}, at: landing, text: Now only the steward would know you. Walk to the far end of the gallery.}
    - {when: {after: wear, at: landing, within: 2}, text: Press 3 to tell a lie that will empty the strongroom.}
    - {when: {after: lie}, at: plinth, text: Let the warden run off to the cellar. Then take the silver.}
    - {when: {after: take}, at: street, text: No livery hides the silver. Run through the parlour to the gate.}
    - {when: {near: dog, within: 3, perceives: dog}, unless: {after: feed}, text: Press 4 to feed the dog before her barking brings the guards.}

  moves:
    throw:
      label: Throw a coin
      hint: Click where it should land. Guards go to look.
      reach: 12
      times: 3
      do:
        - place: {name: coin, at: aim}
        - set: {name: coin, concealment: null}
        - sound: {at: aim, kind: clink, loudness: 0.7}
      text: A coin rings on the stones. Whoever hears it knows roughly where, but not who.
      watch: porter
    wear:
      label: Wear the livery
      hint: It hangs in the laundry. It fools the guards, but not the steward or the dog.
      when: {near: livery, within: 1.5}
      unless: {after: take}
      do:
        - remove: {name: livery}
        - set: {name: thief, appears: [servant, stranger]}
      text: The thief puts on the livery. To the guards he is now a servant.
    lie:
      label: Tell a lie
      hint: In livery, shout that the gardener is robbing the cellar.
      when: {after: wear}
      unless: {after: take}
      times: 2
      cooldown: 10s
      do:
        - tell: {name: thief, listener: null, subject: gardener, predicate: location, value: cellar, tags: [intruder], loudness: 4}
      text: “The gardener is robbing the cellar!” It is a lie, but the guards cannot know that.
      watch: warden
    feed:
      label: Feed the dog
      hint: When she is close. She learns that begging pays better than barking.
      when: {near: dog, within: 3}
      times: 2
      cooldown: 2s
      do:
        - set: {name: thief, food_value: 1}
        - sound: {at: here, kind: beg, loudness: 0.25}  # A word that she knows, said softly.
      text: The thief holds out a sausage. The dog learns to beg, and stops barking.
      watch: dog

  rules:
    nightfall:
      text: On the left is the truth. On the right is all that the porter knows, and there is no thief in it.
      watch: porter
    glimpse:
      when: {who: maid, mood: shaken}
      unless: {after: end}
      do: [{set: {name: maid, mind: {itinerary: {stops: [[0s, hall_side]]}}}}]
      text: The maid glimpses a man, and runs for the captain.
      watch: maid
    report:
      when: {after: glimpse, who: maid, perceives: captain, near: captain, within: 3}
      unless: {after: end}
      do: [{tell: {name: maid, listener: captain, subject: thief}}]
      text: She tells the captain where she believes the man is.
      watch: captain
    bark:
      when: {event: used, role: subject, where: {verb: bark}}
      text: The dog has followed the thief's scent, and barks.
      watch: dog
    take:
      when: {near: silver}
      do:
        - place: {name: silver, at: thief}
        - set: {name: thief, appears: null}
      text: The thief has the silver, and no livery can hide that. Now for the gate.
    escape:
      when: {after: take, at: street, within: 1.5}
      result: won
      do: [{remove: {name: silver}}, {remove: {name: thief}}]
      text: The thief is away with the silver.
    recognised:
      when: {after: wear, who: steward, event: caught}
      unless: {after: take}
      text: The steward knows every servant's face, and no livery fools him.
    caught:
      when: {event: caught, role: subject}
      result: lost
      do: [{set: {name: thief, awake: false}}]
      text: The thief is caught.
    too_late:
      when: {delay: 5min}
      result: lost
      do: [{remove: {name: thief}}]
      text: The sky pales, and the thief has to go with nothing.
    morning:
      when: {after: end, delay: 2s}
      do:
        - remove: {name: thief}
        - set_light: {ambient: 1}
        - set: {name: maid, mind: {itinerary: {stops: [[0s, hearth]]}}}
        - set: {name: porter, mind: {itinerary: {stops: [[0s, table_1]]}}}
        - set: {name: captain, mind: {itinerary: {stops: [[0s, table_2]]}}}
        - set: {name: warden, mind: {itinerary: {stops: [[0s, table_3]]}}}
        - set: {name: steward, speed: 2.4, mind: {itinerary: {stops: [[0s, table_4]]}}}
        - enable: {system: gossip}
        - sound: {at: hearth, kind: bell, loudness: 8}
      text: Morning. Over breakfast, everyone tells the night as they now remember it.
      watch: steward

  demo:
    - {wait: 1s}
    - {to: hedge, move: throw, at: well}
    - {wait: 2.5s}
    - {to: wash_tub}
    - {to: peg, wait: 1.5s, move: wear}
    - {wait: 3s}
    - {to: kitchen}
    - {to: landing, wait: 1s, move: lie}
    - {wait: 6s}
    - {to: plinth}
    - {to: terrace, wait: 1.5s, move: feed}
    - {wait: 2s}
    - {to: street}

expect:
  - {time: 5s, who: captain, does_not_know: thief}
  - {time: 20s, who: captain, knows: thief}
  - {time: 35s, who: warden, knows: {gardener: {location: cellar}}}
  - {metric: games_won, at_least: 1}

learning:  # An agent has every move but the coin, which needs aiming. It can make a sound instead.
  agents: [thief]
  ticks_per_action: 5
  kinds: [guard, steward, servant, dog, loot, sound]
  reward:
    - {near: loot, once: true, gives: 5}
    - {event: ended, where: {result: won}, gives: 10, ends: true}
    - {event: ended, where: {result: lost}, gives: -5, ends: true}
    - {perceived_by: guard, gives: -0.2}
