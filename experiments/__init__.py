"""Claims about behaviour, each measured against a control. A scenario's are in the module of its name."""
