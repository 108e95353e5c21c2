from random import Random

from games.engine.davinci.tiles import all_tiles, is_in_order, places_for


def test_a_tile_may_go_exactly_where_its_row_stays_in_order():
    rng = Random(1)
    for _ in range(500):
        tile, *drawn = rng.sample(all_tiles(5, dashes=True), rng.randint(1, 8))
        row = sorted((each for each in drawn if each.rank is not None), key=lambda each: each.rank)
        for dash in (each for each in drawn if each.rank is None):
            row.insert(rng.randint(0, len(row)), dash)
        fitting = [at for at in range(len(row) + 1) if is_in_order([*row[:at], tile, *row[at:]])]
        assert list(places_for(tile, row)) == fitting
