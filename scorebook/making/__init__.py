"""Making cards for the game percentile from a real season. docs/making-cards.md has the method."""
