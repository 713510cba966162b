"""Plans in a grid world, learns the same plan by Q-learning, and balances a pole."""

from widrow import control

world = control.Mdp.grid(["...G", ".#.X", "S..."])
best = world.value_iteration(discount=0.99)
learnt = control.learn(world, "q_learning", max_steps=200_000)
worth = world.values(map(learnt, range(12)), discount=0.99)
print(f"the start is worth {best.values[8]:.2f} at best, and {worth[8]:.2f} as learnt")

policy = control.learn("cart_pole")
print(f"the pole stays up for {policy.report.mean_return:.0f} of 500 steps")
