"""Which creatures appear where, and with how many stars.

The seed fixes which entries apply and the star odds; those are exact. The rolls themselves are unseeded in the game,
so a simulation can match only in distribution.
"""
