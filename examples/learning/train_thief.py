"""Teach the thief of the bundled ``watch`` to reach the loot unseen, with PPO in plain NumPy.

Sixty-four thieves share one yard and one small policy, through the array interface. The policy is then tried
alone, through Gymnasium, on seeds that it never met, against random play.

    python examples/learning/train_thief.py [EPISODES] [SEED]
"""

import sys

import numpy as np

import witting as w

THIEVES, TICKS, HIDDEN = 64, 600, 64
DISCOUNT, SMOOTHING, CLIP, CURIOSITY, RATE = 0.98, 0.9, 0.2, 0.02, 0.003


class Policy:
    """One hidden layer. The outputs are a score for each action, and last the value of the observation."""

    def __init__(self, features, actions, rng):
        shapes = (features, HIDDEN), (HIDDEN,), (HIDDEN, actions + 1), (actions + 1,)
        scales = 1.0, 0.5, 0.01, 0.0
        self.weights = [rng.normal(0, *each).astype(np.float32) for each in zip(scales, shapes, strict=True)]
        self.moments, self.updates = [np.zeros((2, *shape), np.float32) for shape in shapes], 0

    def think(self, seen, masks):
        hidden = np.tanh(seen @ self.weights[0] + self.weights[1])
        out = hidden @ self.weights[2] + self.weights[3]
        scores = np.where(masks, out[:, :-1], -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        return chances / chances.sum(axis=1, keepdims=True), out[:, -1], hidden

    def learn(self, seen, masks, actions, old_chance, advantage, target):
        """One step of Adam down PPO's clipped loss, with a bonus for entropy."""
        chances, values, hidden = self.think(seen, masks)
        rows, logs = np.arange(len(seen)), np.log(chances + 1e-12)
        ratio = chances[rows, actions] / old_chance
        push = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
        slope = chances * (push[:, None] + CURIOSITY * (logs - (chances * logs).sum(axis=1, keepdims=True)))
        slope[rows, actions] -= push
        outer = np.column_stack([slope, 0.5 * (values - target)]).astype(np.float32) / len(seen)
        inner = outer @ self.weights[2].T * (1 - hidden**2)
        gradients = seen.T @ inner, inner.sum(axis=0), hidden.T @ outer, outer.sum(axis=0)
        self.updates += 1
        for weight, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weight -= RATE * mean / (np.sqrt(square / (1 - 0.999**self.updates)) + 1e-8)


def draw(chances, rng):
    """An action for each row, by its chances."""
    return (chances / rng.exponential(size=chances.shape)).argmax(axis=1)


def play(env, policy, seed, rng):
    """One episode of all the thieves, as arrays of ``[step, thief]``."""
    (seen, masks), steps = env.reset(seed), []
    while env.live.any():
        chances, values, _ = policy.think(seen, masks)
        actions = draw(chances, rng)
        result = env.step(actions)
        steps.append((seen, masks, actions, chances[np.arange(THIEVES), actions], values, result.rewards))
        seen, masks = result.observations, result.masks
    return [np.array(each) for each in zip(*steps, strict=True)]


def train(episodes, rng):
    env = w.array_env("watch", overrides={"cast.thief.count": THIEVES}, ticks=TICKS)
    policy = Policy(len(env.features), len(env.actions), rng)
    for episode in range(episodes):
        *record, values, rewards = play(env, policy, int(rng.integers(1000, 10**9)), rng)
        advantages = rewards + DISCOUNT * np.vstack([values[1:], np.zeros(THIEVES)]) - values
        for step in reversed(range(len(rewards) - 1)):
            advantages[step] += DISCOUNT * SMOOTHING * advantages[step + 1]
        record += [(advantages - advantages.mean()) / (advantages.std() + 1e-6), advantages + values]
        record = [each.reshape(rewards.size, *each.shape[2:]) for each in record]
        for _ in range(2):
            for batch in np.array_split(rng.permutation(rewards.size), 8):
                policy.learn(*(each[batch] for each in record))
        if episode % 25 == 0:
            print(f"episode {episode}: a thief made {rewards.sum(axis=0).mean():.1f}", flush=True)
    return policy


def try_out(name, chances_of, rng):
    env, returns = w.gym_env("watch", ticks=TICKS), np.zeros(40)
    for seed in range(len(returns)):
        (seen, _), over = env.reset(seed=seed), False
        while not over:
            chances = chances_of(seen["observation"][None], seen["action_mask"][None])
            seen, reward, terminated, truncated, _ = env.step(draw(chances, rng)[0])
            returns[seed], over = returns[seed] + reward, terminated or truncated
    print(f"{name}: {returns.mean():.2f} +/- {2 * returns.std(ddof=1) / np.sqrt(len(returns)):.2f}")


def main(episodes=200, seed=0):
    rng = np.random.default_rng(seed)
    policy = train(episodes, rng)
    try_out("random play", lambda seen, masks: masks, rng)
    try_out("trained", lambda seen, masks: policy.think(seen, masks)[0], rng)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
