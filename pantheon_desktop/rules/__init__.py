"""The games, as pure functions: state and dice in, outcome and explanation out."""
