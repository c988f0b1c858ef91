"""The app beside a simulated rig, and players who can play a whole game on it."""
