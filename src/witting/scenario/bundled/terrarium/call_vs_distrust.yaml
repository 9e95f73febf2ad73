description: >
  A call against distrust. A stranger calls, and the creature stops, listens and stays away. A friend calls,
  and it comes; praised for that, it trusts her the more.
extends: _stage.yaml
ticks: 90
cast:
  creature: {knows: {stranger: {trust: 0.1}, user: {trust: 0.7}}}
  stranger: {type: user, label: stranger, at: [7, 1]}
  user: {type: user, at: [12, 6]}
script:
  - {time: 3s, say: {name: stranger, text: "Come here, you."}}
  - {time: 10s, gesture: {name: stranger, kind: beckon}}
  - {time: 22s, say: {name: user, text: "Come here, little one!"}}
  - {time: 31s, say: {name: user, text: "Good creature."}}
expect:
  - {time: 6s, metric: call_vs_distrust, at_least: 1}
  - {time: 32s, metric: trusted, at_least: 1}
