"""Makes a balanced schedule: how often each pair of teams meets, where, and on which days."""
