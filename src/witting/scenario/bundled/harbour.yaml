description: >
  A lookout sees a seal off the quay, and cannot stop talking about it. This town has its own
  emotions and its own ways of improving a story; by evening it has a sea king, and an insurance claim.
dt: 1s
ticks: 600

space:
  text: |
    ########################
    #......................#
    #......................#
    #####..########..#######
    #......................#
    #..##....##....##......#
    #..##....##....##..##..#
    #..................##..#
    #......................#
    ########################

culture:
  emotions: {glee: 0.8, pride: 0.4, boredom: 0, envy: -0.4, gloom: -0.8}
  beliefs:
    Town.Faith.SeaOwesUs: {rhetoric: The sea has taken enough to owe us something., motifs: [sea]}
    Town.Fact.Premiums: {rhetoric: Whatever comes out of the sea is somebody's loss., motifs: [sea, money], contradicts: Town.Faith.SeaOwesUs}
  rules:
    - rule_id: GrowsWithPride
      trigger_motifs: [sea]
      emotional_state_shift: [glee, pride]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('A seal', 'A seal as long as a boat')
        valence: override('pride')
        motif: append('size')
  retellings:
    - rule_id: Crowned
      trigger_motifs: [sea, size]
      required_beliefs: [Town.Faith.SeaOwesUs]
      mutation: {subjective_overlay: "Replace('A seal', 'A sea king')", motif: append('royalty')}
    - rule_id: PaysHisDebts
      trigger_motifs: [sea]
      required_beliefs: [Town.Faith.SeaOwesUs]
      emotional_state_shift: ["*", glee]
      mutation: {subjective_overlay: "Replace('ate a herring', 'left a pearl')"}
    - rule_id: Claimable
      intent_domain: negation
      trigger_motifs: [sea]
      required_beliefs: [Town.Fact.Premiums]
      mutation: {subjective_overlay: "Replace('a herring', 'forty barrels of insured herring')", valence: override('gloom')}
  voices:
    hopeful: {kinds: [Faith], emotions: [glee, pride]}
    thrifty: {kinds: [Fact], motifs: [money], emotions: [envy, gloom]}
  looks:
    seal:
      - says: {hopeful: Something has come up to pay its respects., thrifty: Something has come up to eat the stock.}
      - says: {hopeful: It has a noble whisker., thrifty: There is a good coat on it.}

types:
  townsfolk:
    at: random
    tags: [townsfolk]
    senses: {sight: {range: 3}, hearing: {range: 3}}
    mind: {wander: {radius: 10}}
    gossip: {topics: [belief], interval: 8s, loss: 0.03, give_up_after: 6}

cast:
  lookout:
    at: [5, 4]
    senses: {sight: {range: 6}, hearing: {}}
    mind: {storyteller: {interval: 10s, to_tag: townsfolk, max_tellings: 12, overheard: false}}
    psyche:
      triggers:
        - name: keeping watch
          when: {sees: {tag: seal}}
          feel: glee
          remember:
            event: saw a seal
            subjective_overlay: A seal came up by the quay, and ate a herring.
            motif: sea
            salience: 0.9
        - {when: {does: tell}, feel: pride}
  fisher: {type: townsfolk, count: 5, psyche: {emotion: glee, beliefs: Town.Faith.SeaOwesUs}}
  merchant: {type: townsfolk, count: 3, psyche: {emotion: envy, beliefs: Town.Fact.Premiums}}

script:
  - {time: 5s, add: {name: seal, at: [5, 1], tags: [seal]}}
  - {time: 20s, remove: {name: seal}}
