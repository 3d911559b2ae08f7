"""The first layer: one sentence's quantities, times, names, negation and roles, in normal forms and with no model."""
