description: >
  Five lives come in turn to a stone in a clearing, and each sees it through what it believes. What
  you do there is remembered, misremembered and retold, until a child tells it back to you as legend.
dt: 1min
ticks: 200

space:
  places:
    road: {position: [0, 0]}
    clearing: {position: [30, -12]}
    village: {position: [-50, 16]}
  links:
    - {between: [road, clearing], light: 0.6}
    - {between: [road, village]}

predicates:
  standing: {sensed_by: [sight]}  # untried at first; then revered, replicated, defiled, ignored or abandoned.
  age: {sensed_by: [sight], holds: number}
  entropy: {sensed_by: [sight], holds: number}
  resonance: {sensed_by: [sight], holds: number}
  carvings: {sensed_by: [sight]}
  doing: {sensed_by: [sight]}
  # The truth kernel, and the clues to it. No glance gives these.
  kernel: {sensed_by: []}
  slot: {sensed_by: []}
  shaft: {sensed_by: []}
  tallies: {sensed_by: []}

types:
  person:
    senses: {sight: {}, hearing: {}}
    memory: {decay_time: .inf, episodes: 48}
  villager:
    type: person
    at: village
    gossip: {topics: [belief], interval: 1min, overheard: false, loss: 0.02, max_tellings: 1, min_confidence: 0.3}

cast:
  shrine:
    at: clearing
    tags: [shrine]
    standing: untried
    age: 900
    entropy: 0.6
    resonance: 0.3
    carvings: [crescent, flame, spiral]
    kernel: a moon-gauge, by which the sluices of the valley were once opened
    slot: cut to frame the moon at its furthest north; the stone has since sunk two fingers
    shaft: a sluice, choked with silt
    tallies: nineteen years of water rations

  # He acts on what he sees and hears, by a state machine. His tales are his episodes, as he recalls them.
  caretaker:
    type: person
    at: clearing
    tags: [caretaker]
    gossip: {topics: [], loss: 0.02}
    mind: {storyteller: {interval: 1min, to_tag: miller, overheard: false}}
    psyche:
      emotion: reverence
      beliefs: [Caretaker.Faith.MoonDeath, Caretaker.Faith.DryVeins, Caretaker.Faith.VoidReturn, Caretaker.Faith.Names]
      triggers:
        - {when: {sees: {tag: wanderer}}, then: watchful}
        - name: witnessing
          when: {sees: {predicate: doing, value: mimic}}
          feel: reverence
          remember:
            event: took up the words
            subjective_overlay: "{subject} learned the Caretaker's words, and said them back to him."
            motif: [tale, echo]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
        - name: witnessing
          when: {sees: {predicate: doing, value: mutate}}
          remember:
            event: changed the words
            subjective_overlay: "{subject} made a joke, and gave the moon a new name."
            valence: wonder
            motif: [tale, naming]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
        - {when: {receives: {belief: Incarnation.Fiction.LateGuest, stance: absorbed}}, feel: wonder}
        - name: witnessing
          when: {sees: {predicate: doing, value: reject}}
          feel: shame
          remember:
            event: refused the words
            subjective_overlay: "{subject} told the Caretaker that a stone is a stone."
            motif: [tale, refusal]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
        - name: witnessing
          when: {sees: {predicate: doing, value: ritual}}
          feel: reverence
          cue: breaking
          remember:
            event: performed the rite
            subjective_overlay: "A traveller called {subject} knelt at the stone and poured out a cup of water, and nothing happened."
            motif: [tale, offering]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
            salience: 0.9
          then: kindly
        - name: witnessing
          when: {sees: {predicate: doing, value: deface}}
          remember:
            event: defaced the shrine
            subjective_overlay: "A traveller called {subject} broke the crescent with a rock, and set fire to some dry grass."
            valence: dread
            motif: [tale, breaking]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
            salience: 0.9
        - {when: {sees: {predicate: doing, value: deface}, state: watchful, emotion: [reverence, wonder]}, feel: grief, then: betrayed}
        - {when: {sees: {predicate: doing, value: deface}, state: watchful}, feel: dread, cue: offering, then: hostile}
        - name: witnessing
          when: {sees: {predicate: doing, value: disengage}}
          remember:
            event: walked away
            subjective_overlay: "A traveller called {subject} stood a while by the stone, said nothing, and left by the road."
            motif: [tale, silence]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: the_visitors
            salience: 0.9
        - {when: {sees: {predicate: doing, value: disengage}, state: watchful, emotion: reverence}, feel: wonder, then: humbled}
        - {when: {sees: {predicate: doing, value: disengage}, state: watchful, emotion: wonder}, feel: dread, cue: offering, then: awed}
        - {when: {sees: {predicate: doing, value: disengage}, state: watchful}, feel: grief, then: scornful}

  # A tale goes from the Caretaker to the miller, the drover and the child. Each hears it in the mood left by the last.
  miller:
    type: villager
    tags: [miller]
    gossip: {to_tag: drover}
    psyche:
      emotion: reverence
      beliefs: [Caretaker.Faith.MoonDeath, Village.Faith.Providence]
      motifs: &gossip [tale, offering, breaking, silence, echo, naming, refusal, omen, guilt, marvel]
      triggers:
        - {when: {receives: {motif: offering}}, feel: reverence, believe: Village.Faith.Order}
        - {when: {receives: {motif: breaking}}, feel: shame, believe: Village.Faith.Guilt}
        - {when: {receives: {motif: silence}}, feel: grief}
  drover:
    type: villager
    tags: [drover]
    gossip: {to_tag: child}
    psyche:
      emotion: clarity
      beliefs: Village.Fiction.Improvement
      motifs: *gossip
      triggers:
        - {when: {receives: {motif: breaking}}, feel: dread}
        - {when: {receives: {motif: offering}}, feel: wonder}
        - {when: {receives: {motif: silence}}, feel: clarity}
  child:
    type: villager
    tags: [child]
    gossip: {topics: []}
    psyche:
      emotion: wonder
      beliefs: Village.Fiction.Heroes
      motifs: *gossip
      triggers:
        - {when: {receives: {motif: guilt}}, feel: dread}
        - {when: {receives: {motif: naming}}, feel: wonder}
        - {when: {receives: {motif: offering}}, feel: wonder}
        - {when: {receives: {motif: silence}}, feel: grief}
        - {when: {receives: {motif: refusal}}, feel: clarity}

culture:
  words: {moon: the moon, shrine: the stone}
  ranking: {allow_composition: true, latent: true}

  # From a drive that is met, or a belief that is heard, to an emotion.
  triggers:
    - {when: {below: {closure: 0.1}}, feel: clarity}
    - {when: {below: {recognition: 0.1}}, feel: wonder}
    - {when: {receives: {belief: Caretaker.Faith.VoidReturn, stance: [absorbed, reframed]}}, feel: dread}

  beliefs:
    Caretaker.Faith.MoonDeath:
      rhetoric: The moon came down here to die. What you see up there is only her habit.
      motifs: [lunar_fall, thirst]
      valence: reverence
      reframes:
        {reverence: Incarnation.Faith.MoonGift, wonder: Incarnation.Faith.MoonGift, clarity: Incarnation.Fiction.MoonLost,
         grief: Incarnation.Faith.Taboo, "*": Incarnation.Faith.Taboo}
    Caretaker.Faith.DryVeins:
      rhetoric: It was she who drew the water up. Every well since has been a little deeper.
      within: Caretaker.Faith.MoonDeath
      motifs: [thirst]
      valence: grief
    Caretaker.Faith.VoidReturn:
      rhetoric: There was a dark before her, and it has kept its place at the table.
      within: Caretaker.Faith.MoonDeath
      motifs: [despair, lunar_fall]
      valence: terror
    Caretaker.Faith.Names:
      rhetoric: We say the Pale Guest, and we say the Last Bed.
      within: Caretaker.Faith.MoonDeath
      motifs: [naming]
      words: {moon: the Pale Guest, shrine: the Last Bed}
    Incarnation.Fiction.LateGuest:
      rhetoric: Say the Late Guest. It can mean dead, or it can mean still on the way.
      motifs: [naming, lunar_fall]
      valence: wonder
      words: {moon: the Late Guest, shrine: the Spare Bed}
    Incarnation.Fact.PlainWords:
      rhetoric: A thing is no deeper for having a second name.
      contradicts: [Caretaker.Faith.Names, Incarnation.Fiction.LateGuest]
      words: {moon: the moon, shrine: the stone}
    Incarnation.Fact.Causes:
      rhetoric: Whatever was built was built for something.
      motifs: [measure]
      contradicts: Caretaker.Faith.MoonDeath
    Incarnation.Fact.Alignment:
      rhetoric: The slot once framed the moon. She has not moved; the stone has.
      within: Incarnation.Fact.Causes
      motifs: [measure]
    Incarnation.Fact.Sluice:
      rhetoric: The shaft is a sluice, and the wells fail because nobody clears it.
      within: Incarnation.Fact.Causes
      motifs: [measure]
    Incarnation.Fact.Ledger:
      rhetoric: The holy spiral is somebody's accounts.
      within: Incarnation.Fact.Causes
      motifs: [measure]
    Incarnation.Faith.Signs:
      rhetoric: The world is addressed to someone.
      motifs: [lunar_fall, vision]
      supports: Caretaker.Faith.MoonDeath
    Incarnation.Faith.MoonGift:
      rhetoric: She did not die so much as pay. The world is what she bought.
      motifs: [lunar_fall, offering]
      supports: Caretaker.Faith.MoonDeath
    Incarnation.Fiction.MoonLost:
      rhetoric: Nothing died here. Something was mislaid.
      motifs: [lunar_fall]
      supports: Incarnation.Fact.Alignment
      contradicts: Caretaker.Faith.VoidReturn
    Incarnation.Fiction.MyFault:
      rhetoric: If you had been home that night, they would be alive.
      motifs: [loss, thirst]
      contradicts: Self.Forgiveness
    Incarnation.Faith.Taboo:
      rhetoric: Something was killed here, and it is looking for who.
      motifs: [lunar_fall, loss, despair]
      supports: Caretaker.Faith.VoidReturn
    Incarnation.Fiction.NothingSacred:
      rhetoric: It broke, and the sky did not. Nothing is watching.
      motifs: [breaking]
      contradicts: [Caretaker.Faith.MoonDeath, Incarnation.Faith.Signs]
    Incarnation.Faith.InnerPurity:
      rhetoric: What is broken in you can be broken clean.
      motifs: [cleansing]
    Incarnation.Faith.Silence:
      rhetoric: Not everything that asks has to be answered.
      motifs: [lacuna]
    Self.Forgiveness:
      rhetoric: You were not there. That is all it was.
      kind: Faith
      motifs: [illumination]
    Village.Faith.Providence: {rhetoric: Nothing at the stone happens by chance.}
    Village.Faith.Order:
      rhetoric: Seven of us shall carry water to the stone, and wear grey.
      within: Village.Faith.Providence
    Village.Faith.Guilt:
      rhetoric: We let it be broken. No child of ours goes up there.
      within: Village.Faith.Providence
    Village.Fiction.Improvement: {rhetoric: A story is a thing you leave better than you found it.}
    Village.Fiction.Heroes: {rhetoric: "Everyone in a story is about nine years old."}

  # What a recall does to an episode.
  rules:
    - rule_id: MoonGriefMutation
      trigger_motifs: [lunar_fall]
      required_beliefs: [Caretaker.Faith.MoonDeath]
      emotional_state_shift: [reverence, grief]
      conflict_threshold: 0.7
      mutation:
        subjective_overlay: Replace('warmth', 'chill')
        valence: override('grief')
        motif: append('abandonment')
        thread_link: recontextualize('first_glimpse_of_truth', 'burial_of_light')
    - rule_id: InnerPurityCleansing
      intent_domain: absorption
      trigger_motifs: [cleansing, flame]
      required_beliefs: [Incarnation.Faith.InnerPurity]
      emotional_state_shift: [shame, clarity]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('smoke', 'light')
        valence: override('clarity')
        motif: append('illumination')
        belief_influence: append('Self.Forgiveness')
    - rule_id: VoidReturnDread
      intent_domain: negation
      trigger_motifs: [despair]
      required_beliefs: [Caretaker.Faith.VoidReturn]
      emotional_state_shift: [wonder, dread]
      conflict_threshold: 0.9
      mutation:
        subjective_overlay: Replace('resonant silence', 'howling emptiness')
        valence: override('terror')
        motif: append('oblivion')
        bias_weight: bias_weight(0.95)
    - rule_id: CaretakerVoidRejection
      intent_domain: negation
      trigger_motifs: [lunar_fall]
      required_beliefs: [Caretaker.Faith.VoidReturn]
      emotional_state_shift: [reverence, grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('a voice you knew', 'no voice at all')
        valence: override('dread')
        motif: append('despair')
    - rule_id: ExplainedAway
      intent_domain: negation
      trigger_motifs: [vision]
      required_beliefs: [Incarnation.Fact.Causes]
      emotional_state_shift: [reverence, clarity]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('a voice you knew', 'wind in a drain')
        valence: override('clarity')
        motif: ["remove('vision')", "append('measure')"]
    - rule_id: Gilding
      intent_domain: affirmation
      trigger_motifs: [vision]
      required_beliefs: [Incarnation.Faith.Signs]
      emotional_state_shift: [reverence, wonder]
      mutation:
        subjective_overlay: Replace('Thin moonlight', 'Moonlight like poured milk')
        bias_weight: bias_weight(1.1)
    - rule_id: Mourning
      trigger_motifs: [vision]
      required_beliefs: [Incarnation.Fiction.MyFault]
      emotional_state_shift: [reverence, grief]
      conflict_threshold: 0.4
      mutation:
        subjective_overlay: Replace('saying your name', 'asking where you were')
        valence: override('shame')
        motif: append('loss')
    - rule_id: Martyrdom
      trigger_motifs: [breaking, flame]
      emotional_state_shift: [shame, wonder]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('gave under your hand', 'opened under your hand like a seed')
        valence: override('wonder')
        thread_link: recontextualize('the_blow', 'the_release')
    - rule_id: Haunting
      trigger_motifs: [breaking, flame]
      emotional_state_shift: ["*", grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('The crescent', 'A face')
        valence: override('terror')
        motif: append('loss')
    - rule_id: Vindication
      intent_domain: affirmation
      trigger_motifs: [breaking, flame]
      required_beliefs: [Incarnation.Fact.Causes]
      emotional_state_shift: [shame, clarity]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('You could not stop.', 'It was cracked already.')
    - rule_id: GapFillsWithLight
      trigger_motifs: [lacuna]
      emotional_state_shift: ["*", wonder]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('Then nothing', 'Then a white hour, too bright to keep')
        valence: override('wonder')
        motif: append('vision')
    - rule_id: GapFillsWithFootsteps
      trigger_motifs: [lacuna]
      emotional_state_shift: ["*", grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('and then the road', 'and then the road, and someone keeping step')
        valence: override('dread')
        motif: ["remove('lacuna')", "append('loss')"]
    - rule_id: Disenchantment
      trigger_motifs: [arrival]
      emotional_state_shift: ["*", clarity]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('It had been waiting.', 'You were tired, and the light was bad.')
        valence: override('clarity')
    - rule_id: Homesickness
      trigger_motifs: [arrival]
      emotional_state_shift: ["*", grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('It had been waiting.', 'It had been waiting for you to be alone.')
        valence: override('grief')
    # The Caretaker's own memories are no steadier.
    - rule_id: KeeperNeedsASign
      intent_domain: affirmation
      trigger_motifs: [tale, offering]
      required_beliefs: [Caretaker.Faith.MoonDeath]
      emotional_state_shift: [reverence, reverence]
      conflict_threshold: 0.1
      mutation:
        subjective_overlay: Replace('nothing happened', 'the moon stirred')
        motif: append('omen')
    - rule_id: KeeperDespairs
      intent_domain: negation
      trigger_motifs: [tale, offering]
      required_beliefs: [Caretaker.Faith.VoidReturn]
      emotional_state_shift: [reverence, dread]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: ["Replace('nothing happened', 'the dark drank it')", "Replace('the moon stirred', 'the dark drank it')"]
        valence: override('dread')
    - rule_id: KeeperForgives
      intent_domain: absorption
      trigger_motifs: [tale, breaking]
      emotional_state_shift: ["*", reverence]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('broke the crescent', 'set the crescent free')
        valence: override('wonder')
    - rule_id: KeeperSawTears
      trigger_motifs: [tale, breaking]
      emotional_state_shift: [dread, grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace(' with a rock', ' with a rock, weeping')
        valence: override('grief')
    - rule_id: KeeperHeardSomething
      trigger_motifs: [tale, silence]
      emotional_state_shift: [reverence, wonder]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('said nothing', 'said the one thing that has no sound')
        valence: override('wonder')
    - rule_id: KeeperSawACoward
      intent_domain: negation
      trigger_motifs: [tale, silence]
      emotional_state_shift: [shame, grief]
      conflict_threshold: 0.5
      mutation:
        subjective_overlay: Replace('left by the road', 'fled')
        valence: override('grief')

  # What a hearer does to a tale.
  retellings:
    - rule_id: CupBecomesRiver
      trigger_motifs: [tale, offering]
      required_beliefs: [Village.Fiction.Improvement]
      mutation: {subjective_overlay: "Replace('a cup of water', 'a river')", motif: append('marvel')}
    - rule_id: WaterBecomesBlood
      trigger_motifs: [tale, offering]
      required_beliefs: [Village.Faith.Guilt]
      emotional_state_shift: ["*", shame]
      mutation: {subjective_overlay: "Replace('a cup of water', 'a cup of blood')", motif: append('guilt')}
    - rule_id: NothingBecomesRain
      trigger_motifs: [tale, offering]
      required_beliefs: [Village.Faith.Providence]
      mutation: {subjective_overlay: "Replace('nothing happened', 'somewhere it rained')"}
    - rule_id: MoonWakes
      trigger_motifs: [tale, omen]
      required_beliefs: [Village.Fiction.Heroes]
      emotional_state_shift: ["*", wonder]
      conflict_threshold: 0.05
      mutation: {subjective_overlay: ["Replace('the moon stirred', 'the moon sat up in bed')", "Replace('A traveller', 'A child')"]}
    - rule_id: RockBecomesWord
      trigger_motifs: [tale, breaking]
      required_beliefs: [Village.Faith.Providence]
      emotional_state_shift: ["*", reverence]
      mutation: {subjective_overlay: "Replace('with a rock', 'with a word')", motif: append('marvel')}
    - rule_id: WeAllHeldTheRock
      trigger_motifs: [tale, breaking]
      required_beliefs: [Village.Faith.Providence]
      mutation: {subjective_overlay: "Replace('with a rock', 'with a rock from our own wall')", motif: append('guilt')}
    - rule_id: GrassBecomesSky
      trigger_motifs: [tale, breaking]
      required_beliefs: [Village.Fiction.Improvement]
      emotional_state_shift: ["*", dread]
      mutation: {subjective_overlay: "Replace('some dry grass', 'the sky')"}
    - rule_id: GrassBecomesForest
      trigger_motifs: [tale, breaking]
      required_beliefs: [Village.Fiction.Improvement]
      mutation: {subjective_overlay: "Replace('some dry grass', 'nine miles of forest')"}
    - rule_id: AWhileBecomesAWinter
      trigger_motifs: [tale, silence]
      required_beliefs: [Village.Fiction.Improvement]
      mutation: {subjective_overlay: "Replace('a while', 'a whole winter')", motif: append('marvel')}
    - rule_id: RoadBecomesAir
      trigger_motifs: [tale, silence]
      required_beliefs: [Village.Faith.Order]
      mutation: {subjective_overlay: "Replace('left by the road', 'left by no road')"}
    - rule_id: TravellerBecomesChild
      trigger_motifs: [tale, marvel]
      required_beliefs: [Village.Fiction.Heroes]
      emotional_state_shift: ["*", wonder]
      mutation: {subjective_overlay: "Replace('A traveller', 'A child')"}
    - rule_id: TravellerBecomesThing
      trigger_motifs: [tale]
      required_beliefs: [Village.Fiction.Heroes]
      emotional_state_shift: ["*", dread]
      mutation: {subjective_overlay: "Replace('A traveller', 'Something')"}
    - rule_id: PupilBecomesMaster
      trigger_motifs: [tale, echo]
      required_beliefs: [Village.Fiction.Improvement]
      emotional_state_shift: ["*", wonder]
      mutation: {subjective_overlay: "Replace('and said them back to him', 'and he has had none since')"}
    - rule_id: WordsKnownAlready
      trigger_motifs: [tale, echo]
      required_beliefs: [Village.Faith.Providence]
      emotional_state_shift: ["*", reverence]
      mutation: {subjective_overlay: "Replace('learned', 'was born knowing')"}
    - rule_id: JokeBecomesProphecy
      trigger_motifs: [tale, naming]
      required_beliefs: [Village.Faith.Providence]
      mutation: {subjective_overlay: "Replace('made a joke', 'prophesied')"}
    - rule_id: MoonAnswers
      trigger_motifs: [tale, naming]
      required_beliefs: [Village.Fiction.Heroes]
      emotional_state_shift: ["*", wonder]
      mutation: {subjective_overlay: "Replace('a new name', 'a new name, which she answers to')"}
    - rule_id: TalkedToTheStone
      trigger_motifs: [tale, refusal]
      required_beliefs: [Village.Fiction.Improvement]
      mutation: {subjective_overlay: "Replace('told the Caretaker that a stone is a stone', 'told a god that it was a stone, and it was')"}

  voices:
    empiricist:
      kinds: [Fact]
      motifs: [measure]
      emotions: [clarity]
      colour: "#9fc3d9"
      tone: {wind: 0.6, pulse: 0.07}
    mystic:
      kinds: [Faith]
      motifs: [vision, offering, illumination]
      emotions: [reverence, wonder]
      colour: "#f0cd7a"
      tone: {pitches: [146.8, 220, 293.7, 440, 554.4], pulse: 0.12}
    wounded:
      kinds: [Fiction]
      motifs: [loss, despair, abandonment, oblivion]
      emotions: [grief, shame, dread, terror]
      colour: "#e59aa4"
      tone: {pitches: [55, 58.3, 82.4], wave: triangle, wind: 0.15, pulse: 1.1}

  # Each aspect goes to one voice, so a description is in the proportions of the lens.
  looks:
    shrine:
      - says:
          empiricist: A slab of grey limestone, twice your height, leaning a little to the east.
          mystic: "{Shrine} stands in its own light, like a held note."
          wounded: It is the shape of someone who has been standing there all along, waiting for you to look up.
      - says:
          empiricist: A slot has been cut through the top, very straight, by somebody with good tools.
          mystic: High up there is a narrow door, and the night on the far side of it is a different night.
          wounded: Near the top is a gap like a mouth, open just enough to start.
      - says:
          empiricist: There are three carvings, a crescent, a flame and a spiral, worn by some {age} winters.
          mystic: Crescent, flame and spiral turn slowly within one another, and are one sign.
          wounded: The marks on it are the kind that fingernails make.
      - known: {standing: untried}
        says:
          empiricist: Bracket fungus has the north side.
          mystic: Even the toadstools have arranged themselves in rings.
          wounded: Something pale and soft is growing out of its side.
      - known: {standing: revered}
        says:
          empiricist: It has been scrubbed, and given a new step of the wrong stone. There is a great deal of tallow.
          mystic: Candles stand round it in their dozens, and every flame leans inward.
          wounded: They have put candles round it, as you did round the beds.
      - known: {standing: replicated}
        says:
          empiricist: It has been copied four times. The masons have reproduced the lean, and left out the slot.
          mystic: It has had daughters. They stand about it in the grass, learning the note.
          wounded: There are more of them now.
      - known: {standing: defiled}
        says:
          empiricist: The crescent has been struck off, and soot shows where the frost will get in.
          mystic: The crescent is gone, and the place where it was is the brightest thing here.
          wounded: Half of its face has been beaten in, and it remembers the hand.
      - known: {standing: ignored}
        says:
          empiricist: Nettles have closed the path. Nobody has been here for years.
          mystic: The grass has grown tall about it, as a hush does.
          wounded: Nobody came back for it. You know how that goes.
      - known: {standing: abandoned}
        says:
          empiricist: Ivy has split the base. Give it a century and it will be a bank.
          mystic: The wood is taking it home, leaf by leaf.
          wounded: It has stopped calling out. That is worse.
      - says:
          empiricist: Air moves in a shaft at its foot, and makes a low sound.
          mystic: From under the ground comes a hymn, in the voices of everyone you are descended from.
          wounded: It is breathing.
      - believes: Incarnation.Fact.Alignment
        over: 0.2
        says:
          mystic: You know what it is for, and that has not helped.
          wounded: You repeat to yourself that it is only a gauge.
      - known: {resonance: {above: 0.6}}
        over: 0.25
        says: {empiricist: Your teeth buzz. There will be a reason for that.}
      - known: {entropy: {above: 0.8}}
        says: {"*": Grit trickles from it while you watch.}
    caretaker:
      - says:
          empiricist: An old man in a robe made of three other robes is pulling up weeds.
          mystic: Its keeper comes towards you, in vestments the colour of the hour before dawn.
          wounded: A man gets up out of the grass, much closer than you would have let him come.
      - says:
          empiricist: He has cataracts, and a bucket.
          mystic: His eyes have been silvered by what they have seen.
          wounded: He looks at you as the neighbours did.

saga:
  title: The Shrine
  lives: 5
  inherited_strength: 0.6
  names: [Isk, Maren, Odo, Tamsin, Yew]
  site: shrine
  teller: child
  drives:
    closure: to know what this place is
    recognition: to find a sign that is meant for you
    positioning: to know where you stand with it all
  hero:
    at: road
    tags: [wanderer]
    senses: {sight: {}, hearing: {}}
    memory: {decay_time: .inf, episodes: 48}
    body: {closure: 0.5, recognition: 0.5, positioning: 0.7}
    psyche:
      triggers:
        - name: arriving
          when: {sees: shrine, at: clearing, state: start}
          cue: [arrival, lunar_fall]
          remember:
            event: Came to the Clearing
            subjective_overlay: "{seen} It had been waiting."
            motif: [arrival]
            thread_link: the_road
            salience: 0.35
          then: arrived
        - name: the shaft
          when: {event: listen}
          remember:
            event: Listened at the Shaft
            subjective_overlay: Cold air on your cheek, and under it a resonant silence.
            valence: wonder
            motif: [despair, thirst]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: first_glimpse_of_truth
        - name: the rite
          when: {event: ritual}
          feel: reverence
          believe: Caretaker.Faith.MoonDeath
          doubt: Incarnation.Fiction.NothingSacred
          cue: [breaking, lacuna]
          remember:
            event: Performed Ritual
            subjective_overlay: Thin moonlight, warmth in the stone, and a voice you knew, saying your name.
            motif: [lunar_fall, vision, offering]
            belief_influence: Caretaker.Faith.MoonDeath
            thread_link: first_glimpse_of_truth
            salience: 1
        - name: the blow
          when: {event: deface}
          feel: shame
          believe: Incarnation.Fiction.NothingSacred
          doubt: Incarnation.Faith.Signs
          cue: [vision, lacuna]
          remember:
            event: Defaced the Shrine
            subjective_overlay: The crescent gave under your hand, and there was smoke everywhere. You could not stop.
            motif: [breaking, flame, cleansing, lunar_fall]
            belief_influence: Incarnation.Fiction.NothingSacred
            thread_link: the_blow
            salience: 0.9
        - name: the refusal
          when: {event: disengage}
          believe: Incarnation.Faith.Silence
          remember:
            event: Walked Away
            subjective_overlay: The old man opening his mouth. Then nothing, and then the road.
            valence: clarity
            motif: [lacuna]
            thread_link: the_road
            salience: 0.7

  scenes:
    road:
      - heading: "{hero}"
      - when: {life: 1}
        text: >-
          The wells are low again, and you have taken the old road over the hill to look for work. Towards
          evening it brings you in sight of a clearing, and something standing in it.
      - unless: {life: 1}
        text: >-
          {forebear} has been dead for a long time. You never heard the name, yet at the same bend of the
          same road, your feet slow down.
        wait: 1
      - text: What sort of person has the road made of you?
        choose:
          - key: empiricist
            label: One who measures things
            hint: You were a surveyor's clerk. You trust a plumb line.
            become: {temperament: {empiricist: 1}, emotion: clarity, beliefs: Incarnation.Fact.Causes}
            serves: {closure: -0.4}
          - key: mystic
            label: One to whom things speak
            hint: You left a good house because of a dream.
            become: {temperament: {mystic: 1}, emotion: wonder, beliefs: Incarnation.Faith.Signs}
            serves: {recognition: -0.4}
          - key: wounded
            label: One who came home too late
            hint: There was a fever. You do not talk about it.
            become: {temperament: {wounded: 1}, emotion: grief, beliefs: Incarnation.Fiction.MyFault}
            serves: {positioning: -0.3}
      - when: {before: {deed: [ritual, deface, disengage]}}
        go: echoes
      - go: clearing

    echoes:
      - first:
          - when: {before: {deed: ritual}}
            recurrence: psychic_residue
            text: All your life you have tipped the first of every cup onto the ground, and never known why. Last night you dreamt it again.
            cue: [vision]
          - when: {before: {deed: deface}}
            recurrence: psychic_residue
            text: You were born with an ache in the right hand, and you wake with it clenched. Last night you had the dream again.
            cue: [breaking]
          - recurrence: psychic_residue
            text: There is an evening missing from your life, though you can account for them all. Last night you dreamt round the edge of it.
            cue: [lacuna]
      - text: A child is sitting on the milestone, and has evidently been waiting for someone to tell.
        do: [{place: {name: child, at: road}}]
        recite: true
        wait: 1
      - do: [{place: {name: child, at: village}}]
        first:
          - when: {holds: {miller: [Village.Faith.Order, Village.Faith.Guilt]}}
            recurrence: cultural_artifact
            text: The village has two customs now. On odd days the Grey Sisters carry water up to the stone, and on even days it is forbidden to look at the hill.
          - when: {holds: {miller: Village.Faith.Order}}
            recurrence: cultural_artifact
            text: Seven women in grey pass you, going down with empty cups. They are an order now, with a rule and a roof to keep up.
          - when: {holds: {miller: Village.Faith.Guilt}}
            recurrence: cultural_artifact
            text: A rope has been strung across the path, hung with small stones. Every child in the valley ties one on, and says sorry.
          - recurrence: cultural_artifact
            text: In the valley, when a question is too large, they now say "I'll take the road", and it is thought good manners.
      - first:
          - {when: {has: {shrine: {standing: revered}}}, recurrence: material_reinstantiation, text: "The stone has been set straight, and over the step is cut: Here {forebear} knelt."}
          - {when: {has: {shrine: {standing: replicated}}}, recurrence: material_reinstantiation, text: Where there was one stone there are five.}
          - {when: {has: {shrine: {standing: defiled}}}, recurrence: material_reinstantiation, text: "The stone has been left black, and under the scar is scratched: Not us."}
          - {when: {has: {shrine: {standing: ignored}}}, recurrence: material_reinstantiation, text: The path to the stone has narrowed to the width of one old man.}
          - {recurrence: material_reinstantiation, text: There is no path to the stone any more. You make one.}
      - choose: [{key: up, label: Go up the hill, go: clearing}]

    clearing:
      - {when: {life: 1}, wait: 1}
      - look: shrine
        choose: [{key: closer, label: Step into the clearing}]
      - do: [{place: {name: hero, at: clearing}}]
        wait: 1
      - look: caretaker
      - first:
          - {when: {life: 1}, speaker: caretaker, text: "Mind the step. You are standing in a sickroom."}
          - {when: {before: {deed: deface}}, speaker: caretaker, text: "Show me your hands. No; it was a long time ago, and another Caretaker. But show me."}
          - {when: {before: {deed: ritual}}, speaker: caretaker, text: "You walk like someone the last Caretaker told me of. {Moon} will be glad."}
          - {speaker: caretaker, text: "Stay a moment this time. I beg your pardon; I took you for someone."}
      - do: [{tell: {name: caretaker, listener: hero, subject: Caretaker.Faith.MoonDeath, predicate: belief}}]
        wait: 1
      - speaker: caretaker
        text: But we do not use her daytime name here. She is {moon}, and this is {shrine}. Say it.
        choose:
          - key: mimic
            label: Say it as he does
            hint: His words become yours.
            serves: {recognition: 0.25}
            text: You say it. It fits your mouth better than you would like.
            do: [{set: {name: hero, doing: mimic}}]
            believe: Caretaker.Faith.Names
            doubt: [Incarnation.Fact.PlainWords, Incarnation.Fiction.LateGuest]
            mark: {words: mimic}
            wait: 1
          - key: mutate
            label: Turn his words a little
            hint: Offer him a name of your own.
            serves: {positioning: 0.2}
            text: “The Late Guest, surely,” you say. “It can mean dead, or it can mean still on the way.”
            believe: Incarnation.Fiction.LateGuest
            doubt: [Incarnation.Fact.PlainWords, Caretaker.Faith.Names]
            mark: {words: mutate}
            go: renaming
          - key: reject
            label: Call things what they are
            hint: It is the moon, and that is a stone.
            serves: {closure: 0.2}
            text: “It is the moon,” you say, “and that is a stone.”
            do: [{set: {name: hero, doing: reject}}]
            believe: Incarnation.Fact.PlainWords
            doubt: [Caretaker.Faith.Names, Incarnation.Fiction.LateGuest]
            mark: {words: reject}
            wait: 1
      - when: {marked: {words: mimic}}
        speaker: caretaker
        text: There. Now there are two of us, which is a congregation.
      - when: {marked: {words: reject}}
        speaker: caretaker
        text: Yes. And your mother was a woman of about so high.
      - go: dusk

    renaming:
      - do:
          - {set: {name: hero, doing: mutate}}
          - {tell: {name: hero, listener: caretaker, subject: Incarnation.Fiction.LateGuest, predicate: belief}}
        wait: 1
      - first:
          - when: {holds: {caretaker: Incarnation.Fiction.LateGuest}}
            speaker: caretaker
            text: "{Moon}. Still on the way. Then I have been keeping {shrine} all these years, and ought to air it."
          - {speaker: caretaker, text: "That is clever. I have buried cleverer."}
      - go: dusk

    dusk:
      - text: The light is going.
        choose:
          - key: slot
            unless: {marked: {slot: seen}}
            label: Sight through the slot
            serves: {closure: 0.2}
            text: >-
              Through it you can see a notch in the far hills, and the moon rising two fingers to the left. The
              stone has sunk by just about two fingers. It used to catch her exactly, one night in nineteen years.
            do: [{learn: {name: hero, subject: shrine, predicate: slot, value: cut to frame the moon at its furthest north; the stone has since sunk two fingers}}]
            believe: Incarnation.Fact.Alignment
            mark: {slot: seen}
            go: clue
          - key: shaft
            unless: {marked: {shaft: seen}}
            label: Reach into the shaft
            serves: {closure: 0.15, recognition: 0.1}
            text: At the length of your arm there is a bronze gate, and a great deal of silt. Behind the silt, something cold is pressing.
            do: [{learn: {name: hero, subject: shrine, predicate: shaft, value: "a sluice, choked with silt"}}]
            experience: listen
            believe: Incarnation.Fact.Sluice
            mark: {shaft: seen}
            go: clue
          - key: spiral
            unless: {marked: {spiral: seen}}
            label: Trace the spiral
            serves: {closure: 0.15, recognition: 0.15}
            text: It is made of tiny strokes, in bundles of five. Beside each bundle is a sign for a field, and some of the fields are still called that.
            do: [{learn: {name: hero, subject: shrine, predicate: tallies, value: nineteen years of water rations}}]
            believe: Incarnation.Fact.Ledger
            mark: {spiral: seen}
            go: clue
          - key: ask
            unless: {marked: {asked: wells}}
            label: Ask him about the wells
            serves: {recognition: 0.2}
            mark: {asked: wells}
            go: asking
          - key: ritual
            label: Perform his rite
            hint: Kneel, and give {moon} the last of your water.
            serves: {recognition: 0.3, positioning: 0.15}
            go: ritual
          - key: deface
            label: Deface it
            hint: There is a rock by your foot that fits the hand.
            serves: {closure: 0.2, positioning: 0.2}
            go: deface
          - key: disengage
            label: Walk away
            hint: You need not make anything of it.
            serves: {positioning: 0.35}
            go: disengage
          - key: mend
            when: {before: {deed: deface}}
            label: Mend what {forebear} broke
            hint: The piece is still in the grass. Your hand knows where.
            serves: {positioning: 0.25}
            recurrence: narrative_inversion
            text: You find the crescent at the first try, and hold it in its place until your arm shakes. The ache goes out of your hand.
            feel: clarity
            believe: Incarnation.Faith.InnerPurity
            cue: [cleansing]
            go: ritual
          - key: unmake
            when: {before: {deed: ritual}}
            label: Undo what {forebear} began
            hint: A valley is pouring its water on a rock.
            serves: {closure: 0.2}
            recurrence: narrative_inversion
            text: All this came of one cup, and you can feel in your wrist who poured it. Very well. You start with the candles.
            go: deface

    clue:
      - when: {marked: {slot: seen, shaft: seen, spiral: seen}}
        text: >-
          So that is what it is. It told them when to open the sluices; then it sank, and told them wrong, and
          the water stopped, and somebody had to explain that to the children. He is right that it all went
          dry when the moon failed to come.
        do: [{learn: {name: hero, subject: shrine, predicate: kernel, value: "a moon-gauge, by which the sluices of the valley were once opened"}}]
        believe: Incarnation.Fiction.MoonLost
        serves: {closure: 1}
      - wait: 1
        go: dusk

    asking:
      - do: [{tell: {name: caretaker, listener: hero, subject: Caretaker.Faith.DryVeins, predicate: belief}}]
        wait: 1
      - do: [{tell: {name: caretaker, listener: hero, subject: Caretaker.Faith.VoidReturn, predicate: belief}}]
        wait: 1
      - {when: {feels: dread}, cue: [despair]}
      - go: dusk

    ritual:
      - when: {remembers: illumination}
        unless: {believes: Self.Forgiveness}
        text: It comes to you that whoever did this has been sorry for long enough.
        doubt: Incarnation.Fiction.MyFault
        believe: Self.Forgiveness
      - text: You kneel where the grass is worn, and pour out your water, all of it, with a day's walk ahead.
        do: [{set: {name: hero, doing: ritual}}, {set: {name: shrine, resonance: 0.8}}]
        mark: {deed: ritual}
      - text:
          empiricist: It runs into the shaft. You count four seconds, and then hear it land in more water, and the hair stands up on your arms.
          mystic: The slot fills with white. For one breath {moon} is in both places, the sky and {shrine}, and the two of her look at each other.
          wounded: The stone is warm, like a forehead. You find that you are telling it you came as fast as you could.
        experience: ritual
        wait: 1
      - when: {mood: {caretaker: kindly}}
        speaker: caretaker
        text: She turned over. Did you see? Take my water; no, take it. I shall tell them about you.
      - go: afterwards

    deface:
      - text: The crescent comes away at the third blow. You kick the dead grass against the stone, and strike a light.
        do: [{set: {name: hero, doing: deface}}, {set: {name: shrine, entropy: 0.85, resonance: 0.1, carvings: [flame, spiral]}}]
        mark: {deed: deface}
      - text:
          empiricist: Nothing happens, as you knew it would not. You wait rather a long time for it.
          mystic: The hymn stops. You had not known that it was also going on inside your head.
          wounded: It makes the sound that you made. Every bird in the wood goes up at once.
        experience: deface
        wait: 1
      - first:
          - {when: {mood: {caretaker: betrayed}}, speaker: caretaker, text: "But you said the words. You stood there and you said them."}
          - when: {mood: {caretaker: hostile}}
            speaker: caretaker
            text: May you come back. That is the whole curse. May you come back, and see.
            feel: terror
      - go: afterwards

    disengage:
      - text: He is waiting, and so is the stone. You find that you have no wish either to kneel or to strike. You shoulder your pack.
        do: [{set: {name: hero, doing: disengage}}]
        mark: {deed: disengage}
        experience: disengage
        wait: 1
      - first:
          - {when: {mood: {caretaker: humbled}}, speaker: caretaker, text: "Forty years I have talked to her. It never came to me that one could be finished."}
          - {when: {mood: {caretaker: awed}}, speaker: caretaker, text: "It does not even look back. That is how they are, the ones who made her."}
          - {when: {mood: {caretaker: scornful}}, speaker: caretaker, text: "Go on, then. It takes a kind of nerve even to throw a rock."}
      - go: afterwards

    afterwards:
      - text: You live for many years after that, and it does not come up. But the Caretaker goes down to the mill for flour, and he talks.
        serves: {positioning: 1}
        choose: [{key: onward, label: Let the years pass}]
      - do: [{set: {name: hero, doing: null}}, {place: {name: caretaker, at: village}}]
        wait: 6
      - do: [{place: {name: caretaker, at: clearing}}]
        wait: 10
      - first:
          - when: {marked: {deed: ritual}, before: {deed: ritual}}
            do: [{set: {name: shrine, standing: replicated, entropy: 0.2, resonance: 0.9}}]
          - when: {marked: {deed: ritual}}
            do: [{set: {name: shrine, standing: revered, entropy: 0.4, carvings: [crescent, flame, spiral]}}]
          - when: {marked: {deed: deface}}
            do: [{set: {name: shrine, standing: defiled}}]
          - when: {before: {deed: disengage}}
            do: [{set: {name: shrine, standing: abandoned, entropy: 0.95, resonance: 0}}]
          - do: [{set: {name: shrine, standing: ignored, entropy: 0.7, resonance: 0.2}}]
      - rebirth: true
      - heading: The legend
        text: Long after, in a dry summer, a child sits on the milestone and tells it to whoever will stop.
        legend: true
        wait: 1
      - text: Every word of it is true, the child says. You can go up and see the stone.

  # Colours and opacities that are given by voice are blended by the lens.
  picture:
    - path: M0 0H800V380H0Z
      fill: {empiricist: "#46586b", mystic: "#141245", wounded: "#12080c"}
      fade: {empiricist: "#b9b4a2", mystic: "#8a5a9c", wounded: "#6e2424"}
    - {path: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0", fill: "#ffffff", opacity: {empiricist: 0.15, mystic: 0.95}, motion: pulse, scatter: {count: 70, box: [0, 0, 800, 260], scale: [0.4, 1.3]}}
    - {path: "M520 96a80 80 0 1 0 160 0a80 80 0 1 0-160 0", fill: {empiricist: "#dfe6ea", mystic: "#ffe9ad", wounded: "#b8342c"}, opacity: {empiricist: 0.1, mystic: 0.5, wounded: 0.35}, blur: 26}
    - {path: "M572 96a28 28 0 1 0 56 0a28 28 0 1 0-56 0", fill: {empiricist: "#e8ebe6", mystic: "#fff4cf", wounded: "#c9604e"}}
    - {path: "M596 96a4 19 0 1 0 8 0a4 19 0 1 0-8 0", fill: "#1a0508", opacity: {wounded: 1.3, empiricist: -0.6, mystic: -0.6}}
    - path: M0 290Q90 236 200 262T420 250L560 236L578 252L596 234Q700 226 800 272V380H0Z
      fill: {empiricist: "#6c7b80", mystic: "#43357a", wounded: "#33131a"}
    - path: M0-70L13-40H7L19-14H11L24 12H-24L-11-14H-19L-7-40H-13Z
      fill: {empiricist: "#3f524c", mystic: "#251f57", wounded: "#1c0a10"}
      scatter: {count: 70, box: [-10, 322, 810, 346], scale: [0.55, 1.15]}
    - path: M0 346Q400 318 800 346V500H0Z
      fill: {empiricist: "#66714f", mystic: "#33406b", wounded: "#2f1a1a"}
      fade: {empiricist: "#2b3324", mystic: "#10132e", wounded: "#090405"}
    - {path: "M-90 0a90 9 0 1 0 180 0a90 9 0 1 0-180 0", fill: {empiricist: "#cfd3cc", mystic: "#c9a9e8", wounded: "#8c4a48"}, opacity: 0.2, blur: 8, motion: drift, scatter: {count: 6, box: [40, 330, 760, 372], scale: [0.9, 1.8]}}
    - {path: "M330 500Q372 440 372 402H428Q440 446 500 500Z", fill: {empiricist: "#8b866a", mystic: "#6a639c", wounded: "#452626"}, opacity: 0.45, blur: 2, unless: {known: {standing: abandoned}}}
    # What the mystic sees behind it.
    - {path: "M270 250a130 150 0 1 0 260 0a130 150 0 1 0-260 0", fill: "#ffd98a", opacity: {mystic: 0.4}, blur: 36, motion: pulse}
    - {path: "M250 232a150 150 0 1 0 300 0a150 150 0 1 0-300 0M400 82L475 362L270 157L550 232L270 307L475 102L400 382L325 102L530 307L250 232L530 157L325 362Z", stroke: "#ffe3a1", width: 1, opacity: {mystic: 0.75, empiricist: -0.15}, motion: turn, pivot: [400, 232]}
    - {path: "M228 232a172 172 0 1 0 344 0a172 172 0 1 0-344 0M313 232a87 87 0 1 0 174 0a87 87 0 1 0-174 0", stroke: "#ffe3a1", width: 0.7, opacity: {mystic: 0.5, empiricist: -0.15}, motion: pulse}
    # What the wounded sees: shoulders, and a shadow that reaches.
    - {path: "M352 392L190 500H330L400 420L470 500H610L452 392Z", fill: "#000000", opacity: {wounded: 0.6}, blur: 6}
    - {path: "M366 196Q318 206 306 270L296 352L288 382L300 366L302 388L309 364L316 380L318 346L336 272L360 258ZM440 196Q490 204 500 268L512 350L521 380L508 365L507 388L499 364L492 379L490 346L470 270L444 258Z", fill: "#0d0507", opacity: {wounded: 1.15, empiricist: -0.5, mystic: -0.4}, blur: 1.2}
    - when: {known: {standing: replicated}}
      path: M196 372L202 276Q220 258 238 278L240 372ZM278 358L282 290Q295 277 308 291L310 358ZM506 358L510 290Q523 277 536 291L538 358ZM640 374L646 278Q664 260 682 280L684 374Z
      fill: &lit {empiricist: "#a5a69c", mystic: "#cdb9c9", wounded: "#54383a"}
      fade: &shaded {empiricist: "#62665c", mystic: "#564e8a", wounded: "#1d1012"}
    - {path: "M318 404L328 386H476L486 404Z", fill: *shaded, stroke: "#15151a", width: 0.6}
    - {path: "M350 388L360 176Q366 132 406 128Q442 134 447 180L454 388Z", fill: *lit, fade: *shaded}
    - {path: "M406 128Q442 134 447 180L454 388H428L430 186Q428 146 406 128Z", fill: "#000000", opacity: 0.24}
    - {path: "M398 156H407L406 208H397Z", fill: {empiricist: "#66737d", mystic: "#fffbe6", wounded: "#050203"}}
    - {path: "M388 146H417V218H388Z", fill: "#fff1bd", opacity: {mystic: 0.7}, blur: 9, motion: pulse}
    - {path: "M372 170Q381 162 391 172Q380 176 372 170ZM414 172Q424 162 433 171Q424 177 414 172Z", fill: "#ff7a5c", opacity: {wounded: 1.1, empiricist: -0.5, mystic: -0.3}, blur: 0.8, motion: pulse}
    - unless: {known: {entropy: {above: 0.8, below: 0.9}}}
      path: M404 228a15 15 0 1 0 6 26a12 12 0 1 1-6-26Z
      stroke: "#2a282c"
      width: 0.7
      fill: &carved {empiricist: "#3a3e3a", mystic: "#ffe9a8", wounded: "#1a0a0c"}
    - {path: "M398 272Q411 288 405 298Q398 305 391 298Q386 290 394 283Q396 289 398 287Q400 281 398 272Z", fill: *carved, stroke: "#2a282c", width: 0.7}
    - {path: &spiral "M398 334a3 3 0 0 1 6 0a6 6 0 0 1-12 0a9 9 0 0 1 18 0a12 12 0 0 1-24 0a15 15 0 0 1 30 0", stroke: "#2a282c", width: 2.8}
    - {path: *spiral, stroke: *carved, width: 1.8}
    - {path: "M384 388Q384 368 400 368Q416 368 416 388Z", fill: "#08080c"}
    - {path: "M-7 0Q0-7 7 0Q0 2-7 0Z", fill: {empiricist: "#c9a66b", mystic: "#a7f0dc", wounded: "#c2aaa0"}, opacity: 0.85, scatter: {count: 9, box: [350, 290, 364, 380], scale: [0.6, 1.2]}, unless: {known: {standing: [revered, replicated]}}}
    # What the empiricist sees: a survey.
    - {path: "M300 128V388M294 128H306M294 388H306M296 193H304M296 258H304M296 323H304M402 182L600 96M402 182L578 250M400 110V128", stroke: "#eef6fb", width: 0.8, opacity: {empiricist: 0.7, mystic: -0.3, wounded: -0.3}}
    # What has been done to it.
    - {when: &broken {known: {entropy: {above: 0.8, below: 0.9}}}, path: "M352 388L356 280Q380 300 392 250Q410 296 450 270L454 388Z", fill: "#060506", opacity: 0.7, blur: 5}
    - {when: *broken, path: "M382 232L398 222L416 232L412 256L396 262L384 252ZM398 222L390 210M416 232L432 220L440 196M384 252L368 274", fill: "#17141a", stroke: "#17141a"}
    - {when: {marked: {deed: deface}}, path: "M0 0Q-12-14-2-34Q0-20 6-24Q14-8 0 0Z", fill: "#ffd36b", fade: "#e0481f", opacity: 0.85, motion: flicker, scatter: {count: 16, box: [336, 392, 470, 406], scale: [0.7, 1.7]}}
    - {when: {marked: {deed: ritual}}, path: "M586 84L612 112L408 208L398 156Z", fill: "#fff6d6", opacity: {empiricist: 0.15, mystic: 0.55, wounded: 0.25}, blur: 5, motion: pulse}
    - {when: &tended {known: {standing: [revered, replicated]}}, path: "M250 412a150 26 0 1 0 300 0a150 26 0 1 0-300 0", fill: "#ffb85c", opacity: 0.3, blur: 16, motion: pulse}
    - {when: *tended, path: "M-1.6 0V-9H1.6V0ZM0-10Q-3-13 0-18Q3-13 0-10Z", fill: "#ffd87a", fade: "#efe6d2", motion: flicker, scatter: {count: 34, box: [262, 404, 540, 436], scale: [0.8, 1.3]}}
    - {when: {known: {standing: [ignored, abandoned]}}, path: "M0 0Q-2-22-12-36Q0-26 1-8Q3-30 12-44Q7-20 4 0Z", fill: &leaves {empiricist: "#3d5232", mystic: "#2c5a66", wounded: "#170b0c"}, scatter: {count: 80, box: [230, 396, 580, 452], scale: [0.6, 1.4]}}
    - {when: {known: {standing: abandoned}}, path: "M0-6L6-1L3 5H-3L-6-1Z", fill: *leaves, scatter: {count: 130, box: [354, 222, 452, 390], scale: [0.7, 1.5]}}
    - {path: "M0 0L-4-13L1-4L3-17L4-3L9-11L5 0Z", fill: *leaves, opacity: 0.9, scatter: {count: 90, box: [0, 410, 800, 505], scale: [0.6, 1.5]}}
    # The Caretaker, with his staff and lantern.
    - {path: "M548 424Q552 376 560 358Q556 338 570 334Q585 337 582 356Q594 378 598 424Z", fill: {empiricist: "#6b5c4b", mystic: "#d9cdf0", wounded: "#0b0506"}, fade: {empiricist: "#332c25", mystic: "#5f5599", wounded: "#050203"}}
    - {path: "M562 349a6 7.5 0 1 0 12 0a6 7.5 0 1 0-12 0", fill: {empiricist: "#c9a88a", mystic: "#fff3d0", wounded: "#7d6660"}}
    - {path: "M540 426L538 334Q532 326 526 334V342M539 376L558 372", stroke: "#1d1714", width: 2.2}
    - {path: "M512 349a14 14 0 1 0 28 0a14 14 0 1 0-28 0", fill: "#ffc46b", opacity: 0.55, blur: 8, motion: flicker}
    - {path: "M522 343H530V355H522Z", fill: "#ffe2a3"}
    # The edge of the wood, whose branches reach further for the wounded.
    - path: M0 0H58Q44 120 52 250Q56 400 84 500H0ZM800 0H748Q762 140 752 270Q746 400 722 500H800Z
      fill: &wood {empiricist: "#1d2420", mystic: "#0c0b26", wounded: "#040102"}
    - {path: "M-34 0a34 20 0 1 0 68 0a34 20 0 1 0-68 0", fill: *wood, opacity: {empiricist: 1, mystic: 1, wounded: -0.2}, scatter: {count: 44, box: [-10, -14, 810, 8], scale: [0.5, 1.3]}}
    - path: M50 80Q150 70 236 128L290 134M236 128L276 160M236 128L246 172M170 92L214 76M52 250Q130 230 196 262L240 258M196 262L226 290M752 70Q680 20 560 40L512 26M560 40L520 62M752 290Q690 250 640 262L604 246M640 262L610 284
      stroke: "#040102"
      width: 4
      opacity: {wounded: 1.2, empiricist: -0.2, mystic: -0.2}
    - {path: "M-1.4 0a1.4 1.4 0 1 0 2.8 0a1.4 1.4 0 1 0-2.8 0", fill: "#ffeeb0", opacity: {mystic: 1}, motion: rise, scatter: {count: 30, box: [180, 220, 620, 450], scale: [0.5, 1.4]}}

learning:  # In one life, meet the three drives.
  reward:
    - {level: closure, change: true, gives: -1}
    - {level: recognition, change: true, gives: -1}
    - {level: positioning, change: true, gives: -1}
