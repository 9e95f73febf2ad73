"""A pygame loop that keeps its own positions, and asks Witting only what the guard knows and wants.

Move the thief with the arrow keys; space makes a noise. Until a key is pressed, he walks a set path. The
lit cells are the mask that Ann's sight used, and a ring marks where she believes something to be.
"""

import pygame

import witting as w

MAP = """
##########################
#..........#.............#
#..........#.............#
#...##.....#....###......#
#...##..........###......#
#........................#
#..........#.............#
#######..###########..####
#..........#.............#
#..........#.....#.......#
#................#.......#
#..........#.............#
##########################
"""
CELL, FPS = 32, 30
COLOURS = {"ann": "dodgerblue", "thief": "crimson", "purse": "gold"}
ROUNDS = [(8, 5), (21, 5), (21, 9), (8, 10)]
THIEF_PATH = [(13, 5), (13, 1), (23, 1), (23, 2)]


def guard(me):
    """Make for the thief's last known spot, or else a noise, or else walk the rounds."""
    thief = me.knows("thief", within=5)
    if thief and thief.gone_at is None:
        return w.Intent("go", to=thief.value, speed=3)
    for sound in me.heard:
        me.state["goal"] = list(sound.region.centre)
    if me.outcome or "goal" not in me.state:
        me.state["leg"] = (me.state.get("leg", -1) + 1) % len(ROUNDS)
        me.state["goal"] = list(ROUNDS[me.state["leg"]])
    return w.Intent("go", to=me.state["goal"])


def pixel(position):
    return (position[0] + 0.5) * CELL, (position[1] + 0.5) * CELL


def draw(screen, world, positions):
    ann, grid = world["ann"], world.space
    lit = ann.sight.mask
    for y in range(grid.height):
        for x in range(grid.width):
            colour = "gray35" if not grid.walkable[y, x] else "khaki4" if lit[y, x] else "gray10"
            screen.fill(colour, (x * CELL, y * CELL, CELL, CELL))
    for name, position in positions.items():
        pygame.draw.circle(screen, COLOURS[name], pixel(position), CELL * 0.3)
    for fact in ann.facts():
        if fact.predicate == "location" and fact.subject not in ann.perceived:
            ghost = pygame.Color("gray10").lerp(COLOURS.get(fact.subject, "white"), fact.confidence)
            pygame.draw.circle(screen, ghost, pixel(fact.value), CELL * max(fact.radius, 0.4), width=3)
    pygame.display.flip()


def main():
    grid = w.Grid.from_text(MAP)
    positions = {"ann": pygame.Vector2(2, 5), "thief": pygame.Vector2(9, 5), "purse": pygame.Vector2(7, 2)}
    world = w.World(grid, dt=1 / FPS, move=False)
    senses, memory = [w.Sight(range=8, fov=110), w.Hearing()], w.Memory(decay_time=20)
    world.add("ann", at=positions["ann"], senses=senses, memory=memory, mind=guard)
    world.add("thief", at=positions["thief"])
    world.add("purse", at=positions["purse"])
    for kind in ("noticed", "gone", "heard"):
        world.on(kind, lambda event: print(f"{event.time:5.1f} s  {event}"))

    pygame.display.init()
    screen = pygame.display.set_mode((grid.width * CELL, grid.height * CELL))
    pygame.display.set_caption("What Ann knows")
    has_screen = pygame.display.get_driver() not in ("dummy", "offscreen")
    clock, path = pygame.time.Clock(), THIEF_PATH.copy()
    while has_screen or world.time < 15:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN:
                path.clear()
                if event.key == pygame.K_SPACE:
                    world.sound(at=positions["thief"], kind="whistle")

        keys = pygame.key.get_pressed()
        push = (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
        ahead = positions["thief"].move_towards(path[0] if path else positions["thief"] + push, 4 / FPS)
        if grid.walkable[round(ahead.y), round(ahead.x)]:
            positions["thief"] = ahead
        if path and ahead == path[0]:
            path.pop(0)
        world.place("thief", positions["thief"])

        # Witting says where Ann wants to head next. The game moves her, and says where she got to.
        intent = world.step()["ann"]
        if intent and intent.next and (heading := intent.next - positions["ann"]).length():
            positions["ann"].move_towards_ip(intent.next, (intent.speed or 2) / FPS)
            world.place("ann", positions["ann"], facing=heading.as_polar()[1])

        draw(screen, world, positions)
        clock.tick(FPS if has_screen else 0)


if __name__ == "__main__":
    main()
