"""Which choice is better, and what a team with no manager does."""
