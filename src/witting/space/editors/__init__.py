"""Maps made in level editors: Tiled and LDtk, each read into a ``Drawing`` and from that into a grid."""
