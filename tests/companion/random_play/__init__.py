"""Random games. Each game has a module here, named by its id, with:

game_line(rng)                   the words after `game`
action(rng, match)               a line that a table might type; it need not be accepted
check_state(match)               the game's limits
check_step(before, step)         what one action may change, given the state before it
sights(before, step)             names for what happened in a step
MUST_SEE                         the sights that the games have to reach between them
"""
