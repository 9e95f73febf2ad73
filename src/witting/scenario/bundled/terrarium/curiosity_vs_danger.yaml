description: >
  Curiosity against danger. A crystal hums and glows, and smells of danger. The creature plays with a
  harmless ball, but each time that it steals up to the crystal, it loses its nerve.
extends: _stage.yaml
cast:
  creature: {body: {boredom: 0.3}}
  crystal: {type: crystal, at: [8, 4]}
  ball: {type: ball, at: [2, 1]}
expect:
  - {metric: curiosity_vs_danger, at_least: 1}
  - {metric: shied, at_least: 1}
  - {metric: inspected, at_least: 1}
